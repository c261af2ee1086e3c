/* The world is written to a hidden folder beside its destination, checked, and then renamed. */
#include "content/circle/import.h"

#include "content/circle/convert.h"
#include "messages/mapping.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLUG_BYTES_MAX = 40
};

typedef struct {
    const import_request_t *request;
    const char *folder;
    problems_t *problems;
} draft_t;

static bool report(problems_t *problems, const char *path, const char *message)
{
    problems_add(problems, (place_t){problems_keep_path(problems, path), 0}, "%s", message);
    return false;
}

/* A rename cannot replace a link to a folder. */
static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL ? real : g_canonicalize_filename(path, NULL);
}

static bool check_destination(const char *path, problems_t *problems)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &error);
    if (folder == NULL) {
        return error->code == G_FILE_ERROR_NOENT || report(problems, path, error->message);
    }
    if (g_dir_read_name(folder) != NULL) {
        return report(problems, path, "is not empty; import into a new or empty folder");
    }
    g_autofree char *real = resolve(path);
    g_autofree char *current = resolve(".");
    return strcmp(real, current) != 0 ||
           report(problems, path,
                  "is the current folder, which cannot be replaced; name a new one");
}

static bool write_bytes(const draft_t *draft, const char *name, const char *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(draft->folder, name, NULL);
    g_autoptr(GError) error = NULL;
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666,
                                    &error) ||
           report(draft->problems, draft->request->destination, error->message);
}

static bool write_yaml(const draft_t *draft, const char *name, const Warren__WorldFile *file)
{
    g_autofree char *text = mapping_to_yaml(&file->base);
    return write_bytes(draft, name, text, strlen(text));
}

/* Such as "030-northern-midgaard.yaml". */
static char *zone_file_name(const circle_zone_t *source, const Warren__ZoneDef *zone)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%03d", source->record.number);
    bool starts_word = true;
    for (const char *at = zone->name; at != NULL && *at != '\0' && name->len < SLUG_BYTES_MAX;
         at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append_printf(name, "%s%c", starts_word ? "-" : "", g_ascii_tolower(*at));
        }
        starts_word = !g_ascii_isalnum(*at) && *at != '\'';
    }
    return g_string_free(g_string_append(name, ".yaml"), false);
}

static bool is_licence(const char *name)
{
    return g_regex_match_simple("^(licen[cs]e|copying|credits)[\\w-]*(\\.(txt|md|doc))?$", name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool copy_file(const draft_t *draft, const char *path, const char *name)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &bytes, &size, &error)) {
        return report(draft->problems, path, error->message);
    }
    return write_bytes(draft, name, bytes, size);
}

/* Adds a line to `credits` for each. */
static bool copy_licences(const draft_t *draft, GString *credits)
{
    g_autoptr(GDir) source = g_dir_open(draft->request->source, 0, NULL);
    for (const char *name = NULL; source != NULL && (name = g_dir_read_name(source)) != NULL;) {
        g_autofree char *path = g_build_filename(draft->request->source, name, NULL);
        if (is_licence(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            if (!copy_file(draft, path, name)) {
                return false;
            }
            g_string_append_printf(credits, "\nSee %s in this folder.", name);
        }
    }
    return true;
}

static bool write_world(const draft_t *draft, conversion_t *conversion, const char *name)
{
    const GPtrArray *zones = conversion->source->records[CIRCLE_ZONES];
    for (guint i = 0; i < zones->len; i++) {
        const Warren__WorldFile *file = &conversion->zone_files[i];
        g_autofree char *file_name = zone_file_name(zones->pdata[i], file->zones[0]);
        if (!write_yaml(draft, file_name, file)) {
            return false;
        }
    }
    g_autoptr(GString) credits =
        g_string_new("Imported from a CircleMUD or tbaMUD world, whose licence still applies.\n"
                     "Each zone keeps the credits that its files gave.");
    if (!copy_licences(draft, credits)) {
        return false;
    }
    g_autofree char *shown_name = problems_printable(name);
    conversion->heading->world->name = arena_strdup(conversion->arena, shown_name);
    conversion->heading->world->credits = arena_strdup(conversion->arena, credits->str);
    return write_yaml(draft, "world.yaml", conversion->heading);
}

static bool check_draft(const draft_t *draft, census_t *census)
{
    g_autoptr(world_t) world = world_read(draft->folder, draft->problems);
    *census = census_take(world);
    return problems_count(draft->problems) == 0;
}

static void remove_draft(const draft_t *draft)
{
    g_autoptr(GDir) folder = g_dir_open(draft->folder, 0, NULL);
    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(draft->folder, name, NULL);
        remove(path);
    }
    remove(draft->folder);
}

static bool publish(const import_request_t *request, conversion_t *conversion, census_t *census,
                    problems_t *problems)
{
    g_autofree char *destination = resolve(request->destination);
    g_autofree char *parent = g_path_get_dirname(destination);
    g_autofree char *name = g_path_get_basename(destination);
    g_autofree char *folder = g_build_filename(parent, ".warren-import-XXXXXX", NULL);
    if (g_mkdir_with_parents(parent, 0777) != 0 || g_mkdtemp_full(folder, 0777) == NULL) {
        return report(problems, parent, g_strerror(errno));
    }
    draft_t draft = {request, folder, problems};
    bool done = write_world(&draft, conversion, name) && check_draft(&draft, census) &&
                (rename(folder, destination) == 0 ||
                 report(problems, request->destination, g_strerror(errno)));
    if (!done) {
        remove_draft(&draft);
    }
    return done;
}

bool circle_import(const import_request_t *request, import_result_t *result, problems_t *problems,
                   problems_t *warnings)
{
    if (!check_destination(request->destination, problems)) {
        return false;
    }
    g_autoptr(circle_world_t) source =
        circle_world_read(request->source, request->encoding, problems, warnings);
    if (problems_count(problems) > 0) {
        return false;
    }
    g_autoptr(conversion_t) conversion = conversion_new(source, warnings);
    memcpy(result->omitted, conversion->omitted, sizeof(result->omitted));
    return publish(request, conversion, &result->census, problems);
}
