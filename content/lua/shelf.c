#include "content/lua/shelf.h"

#include "content/lua/top_level.h"
#include "messages/nearest.h"
#include "messages/text_file.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct shelf {
    GPtrArray *scripts;
    GHashTable *by_name;
};

typedef struct {
    shelf_t *shelf;
    const char *folder;    /* As the user spelled it, with a slash at the end; or "". */
    const char *root;      /* The same as an absolute path, */
    const char *real_root; /* and with links resolved. */
    const Warren__ScriptRules *budgets;
    sandbox_t *sandbox;
    arena_t *arena;
    problems_t *problems;
} reader_t;

/* What follows `folder` in `path`, or NULL if that is not inside it. Both are absolute. */
static const char *path_within(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_lua_files(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (strstr(lower, ".lua") != NULL) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, compare_texts);
    return names;
}

static void report_missing(const reader_t *reader, char **value, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = list_lua_files(folder);
    const char *slash = strrchr(*value, '/');
    nearest_t nearest = {.typed = slash != NULL ? slash + 1 : *value};
    for (guint i = 0; i < names->len; i++) {
        nearest_offer(&nearest, names->pdata[i]);
    }
    if (nearest.best != NULL) {
        problems_add_at(reader->problems, value,
                        "script: there is no file '%s'; did you mean '%.*s%s'?", *value,
                        (int)(nearest.typed - *value), *value, nearest.best);
    } else {
        problems_add_at(reader->problems, value,
                        "script: there is no file '%s'; the path starts from this file's folder",
                        *value);
    }
}

static void report_outside(const reader_t *reader, char **value)
{
    problems_add_at(reader->problems, value, "script: '%s' is outside the world's folder", *value);
}

static bool check_file(const reader_t *reader, char **value, const char *path)
{
    struct stat status;
    g_autofree char *real = realpath(path, NULL);
    if (real == NULL && errno == ENOENT) {
        report_missing(reader, value, path);
    } else if (real == NULL || stat(real, &status) != 0) {
        problems_add_at(reader->problems, value, "script: '%s' cannot be read: %s", *value,
                        g_strerror(errno));
    } else if (path_within(reader->real_root, real) == NULL) {
        report_outside(reader, value);
    } else if (!S_ISREG(status.st_mode)) {
        problems_add_at(reader->problems, value, "script: '%s' is not a file", *value);
    } else if (status.st_size > SCRIPT_KIB_MAX << 10) {
        problems_add_at(reader->problems, value, "script: '%s' is larger than %d KiB", *value,
                        SCRIPT_KIB_MAX);
    } else {
        return true;
    }
    return false;
}

static void survey_script(const reader_t *reader, script_file_t *script)
{
    survey_t survey = {reader->arena, reader->problems,
                       .path = problems_keep_path(reader->problems, script->path)};
    failure_t failure;
    if (!sandbox_survey(reader->sandbox, script, &survey, &failure)) {
        place_t place = {survey.path, (uint32_t)failure.line};
        problems_add(reader->problems, place, "%s", failure.message);
        g_free(failure.message);
    }
    size_t size = survey.n_verbs * sizeof(script_verb_t);
    script->verbs = memcpy(arena_alloc(reader->arena, size), survey.verbs, size);
    script->n_verbs = survey.n_verbs;
    script->hooks = survey.hooks;
}

static script_file_t *read_script(const reader_t *reader, const char *name)
{
    static atomic_uint_fast64_t last_serial;
    script_file_t *script = arena_alloc(reader->arena, sizeof(*script));
    *script = (script_file_t){
        .name = arena_strdup(reader->arena, name),
        .path = arena_printf(reader->arena, "%s%s", reader->folder, name),
        .text = "",
        .budgets = reader->budgets,
        .index = reader->shelf->scripts->len,
        .serial = atomic_fetch_add(&last_serial, 1) + 1,
    };
    g_ptr_array_add(reader->shelf->scripts, script);
    g_hash_table_insert(reader->shelf->by_name, (char *)script->name, script);

    const encoding_t utf8 = {NULL, "save it as UTF-8"};
    g_autoptr(GString) text = text_file_read(script->path, utf8, reader->problems);
    if (text != NULL) {
        script->text = arena_strdup(reader->arena, text->str);
        survey_script(reader, script);
    }
    return script;
}

static void read_key(const reader_t *reader, char **value)
{
    if (*value == NULL || !problems_is_sound(reader->problems, value)) {
        return;
    }
    if (strchr(*value, '\n') != NULL) {
        problems_add_at(reader->problems, value, "script: must name a .lua file, not hold code");
        return;
    }
    g_strdelimit(*value, "\\", '/');
    g_autofree char *beside = g_path_get_dirname(problems_origin(reader->problems, value).file);
    g_autofree char *base = g_canonicalize_filename(beside, NULL);
    g_autofree char *path = g_canonicalize_filename(*value, base);
    const char *name = path_within(reader->root, path);
    if (name == NULL) {
        report_outside(reader, value);
        return;
    }
    const script_file_t *script = shelf_find(reader->shelf, name);
    g_autofree char *spelled = g_strconcat(reader->folder, name, NULL);
    if (script == NULL && check_file(reader, value, spelled)) {
        script = read_script(reader, name);
    }
    if (script != NULL) {
        *value = (char *)script->name;
    }
}

static void read_keys(const reader_t *reader, Warren__WorldFile *content)
{
    for (size_t i = 0; i < content->n_rooms; i++) {
        read_key(reader, &content->rooms[i]->script);
    }
    for (size_t i = 0; i < content->n_room_templates; i++) {
        read_key(reader, &content->room_templates[i]->script);
    }
    for (size_t i = 0; i < content->n_items; i++) {
        read_key(reader, &content->items[i]->script);
    }
    for (size_t i = 0; i < content->n_objects; i++) {
        read_key(reader, &content->objects[i]->script);
    }
    for (size_t i = 0; i < content->n_creatures; i++) {
        read_key(reader, &content->creatures[i]->script);
    }
}

static char *folder_of_world(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
    }
    const char *slash = strrchr(path, '/');
    return g_strndup(path, slash != NULL ? (size_t)(slash + 1 - path) : 0);
}

/* Budgets that have been refused must not decide how long a check may run. */
static const Warren__ScriptRules *choose_budgets(const Warren__ScriptRules *given,
                                                 problems_t *problems)
{
    static const Warren__ScriptRules defaults = WARREN__SCRIPT_RULES__INIT;
    bool are_sound = problems_is_sound(problems, &given->instructions) &&
                     problems_is_sound(problems, &given->memory_kib);
    return are_sound ? given : &defaults;
}

shelf_t *shelf_read(const char *path, Warren__WorldFile *content, arena_t *arena,
                    problems_t *problems)
{
    static const sandbox_host_t no_game = {0};
    shelf_t *shelf = g_new(shelf_t, 1);
    shelf->scripts = g_ptr_array_new();
    shelf->by_name = g_hash_table_new(g_str_hash, g_str_equal);

    g_autofree char *folder = folder_of_world(path);
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    g_autofree char *real_root = realpath(*folder != '\0' ? folder : ".", NULL);
    g_autoptr(sandbox_t) sandbox = sandbox_new(&no_game);
    const reader_t reader = {
        .shelf = shelf,
        .folder = folder,
        .root = root,
        .real_root = real_root != NULL ? real_root : root,
        .budgets = choose_budgets(content->rules->scripts, problems),
        .sandbox = sandbox,
        .arena = arena,
        .problems = problems,
    };
    read_keys(&reader, content);
    return shelf;
}

void shelf_free(shelf_t *shelf)
{
    g_ptr_array_unref(shelf->scripts);
    g_hash_table_unref(shelf->by_name);
    g_free(shelf);
}

const script_file_t *shelf_find(const shelf_t *shelf, const char *name)
{
    return name != NULL ? g_hash_table_lookup(shelf->by_name, name) : NULL;
}

const script_file_t *const *shelf_list(const shelf_t *shelf, size_t *count)
{
    *count = shelf->scripts->len;
    return (const script_file_t *const *)shelf->scripts->pdata;
}
