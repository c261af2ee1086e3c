#include "cli/test/scenario.h"

#include "content/sources.h"
#include "messages/text_file.h"

#include <errno.h>
#include <string.h>

typedef struct {
    repertoire_t *repertoire;
    const char *file;
    GPtrArray *opening;   /* The lines above the first heading. */
    scenario_t *scenario; /* NULL until then. */
    bool has_expectation; /* These two are since the last heading. */
    bool has_bad_line;
} reader_t;

static void scenario_free(void *scenario)
{
    g_ptr_array_unref(((scenario_t *)scenario)->acts);
}

repertoire_t *repertoire_new(problems_t *problems)
{
    repertoire_t *repertoire = g_new(repertoire_t, 1);
    *repertoire = (repertoire_t){.arena = arena_new(),
                                 .problems = problems,
                                 .acts = g_ptr_array_new_with_free_func(act_free),
                                 .scenarios = g_ptr_array_new_with_free_func(scenario_free)};
    return repertoire;
}

void repertoire_free(repertoire_t *repertoire)
{
    g_ptr_array_unref(repertoire->scenarios);
    g_ptr_array_unref(repertoire->acts);
    arena_free(repertoire->arena);
    g_free(repertoire);
}

/* The line with single spaces, and without its comment. */
static char *tidy(const char *line)
{
    g_auto(GStrv) words = g_regex_split_simple("\\s+", line, 0, 0);
    char *tidied = g_strstrip(g_strjoinv(" ", words));
    char *comment = tidied[0] == '#' ? tidied : strstr(tidied, " # ");
    if (comment != NULL) {
        *comment = '\0';
    }
    return tidied;
}

static void begin_scenario(reader_t *reader, const char *name, uint32_t line)
{
    reader->scenario = arena_alloc(reader->repertoire->arena, sizeof(scenario_t));
    *reader->scenario = (scenario_t){.name = arena_strdup(reader->repertoire->arena, name),
                                     .place = {reader->file, line},
                                     .acts = g_ptr_array_copy(reader->opening, NULL, NULL)};
    g_ptr_array_add(reader->repertoire->scenarios, reader->scenario);
}

static void end_scenario(const reader_t *reader)
{
    if (reader->scenario != NULL && !reader->has_expectation && !reader->has_bad_line) {
        problems_add(reader->repertoire->problems, reader->scenario->place,
                     "this scenario expects nothing; add a line such as 'Ada sees TEXT'");
    }
}

static void take_act(reader_t *reader, act_t *act)
{
    g_ptr_array_add(reader->repertoire->acts, act);
    if (act->kind == ACT_HEADING) {
        end_scenario(reader);
        begin_scenario(reader, act->text, act->line);
        reader->has_expectation = false;
        reader->has_bad_line = false;
    } else {
        g_ptr_array_add(reader->scenario != NULL ? reader->scenario->acts : reader->opening, act);
        reader->has_expectation |= act_expects(act);
    }
}

static void read_line(reader_t *reader, const char *line, uint32_t number)
{
    repertoire_t *repertoire = reader->repertoire;
    place_t place = {reader->file, number};
    if (strlen(line) > SCENARIO_LINE_BYTES_MAX) {
        problems_add(repertoire->problems, place, "this line is longer than %d bytes",
                     SCENARIO_LINE_BYTES_MAX);
        reader->has_bad_line = true;
        return;
    }
    g_autofree char *source = tidy(line);
    if (source[0] == '\0') {
        return;
    }
    g_autoptr(GError) error = NULL;
    act_t *act = act_parse(arena_strdup(repertoire->arena, source), repertoire->arena, &error);
    if (act == NULL) {
        problems_add(repertoire->problems, place, "%s", error->message);
        reader->has_bad_line = true;
        return;
    }
    act->line = number;
    take_act(reader, act);
}

static void read_file(repertoire_t *repertoire, const char *path)
{
    g_autoptr(GString) text =
        text_file_read(path, (encoding_t){NULL, "save it as UTF-8"}, repertoire->problems);
    if (text == NULL) {
        return;
    }
    g_autoptr(GPtrArray) opening = g_ptr_array_new();
    reader_t reader = {.repertoire = repertoire,
                       .file = problems_keep_path(repertoire->problems, path),
                       .opening = opening};
    char *rest = text->str;
    for (uint32_t number = 1; rest != NULL; number++) {
        read_line(&reader, strsep(&rest, "\n"), number);
    }
    if (reader.scenario == NULL) {
        g_autofree char *name = g_filename_display_basename(path);
        begin_scenario(&reader, name, 1);
    }
    end_scenario(&reader);
}

/* Hidden files, editors' backups and notes. Any other name counts, so none is missed by a slip. */
static bool is_skipped(const FTSENT *entry)
{
    const char *name = entry->fts_name;
    return entry->fts_level > 0 && (name[0] == '.' || name[0] == '#' ||
                                    g_str_has_suffix(name, "~") || g_str_has_suffix(name, ".md"));
}

static void report_unreadable(repertoire_t *repertoire, const char *path, int cause)
{
    place_t place = {problems_keep_path(repertoire->problems, path), 0};
    problems_add(repertoire->problems, place, "cannot be read: %s", g_strerror(cause));
}

void repertoire_read(repertoire_t *repertoire, const char *path)
{
    FTS *tree = sources_open_tree(path);
    if (tree == NULL) {
        report_unreadable(repertoire, path, errno);
        return;
    }
    for (FTSENT *entry = NULL; (entry = fts_read(tree)) != NULL;) {
        int kind = entry->fts_info;
        if (is_skipped(entry)) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_F || kind == FTS_SLNONE ||
                   (kind == FTS_DEFAULT && entry->fts_level == 0)) {
            read_file(repertoire, entry->fts_path);
        } else if (kind == FTS_DNR || kind == FTS_NS || kind == FTS_ERR) {
            report_unreadable(repertoire, entry->fts_path, entry->fts_errno);
        }
    }
    fts_close(tree);
}
