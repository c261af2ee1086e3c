#include "content/lua/shelf.h"

#include "content/attachments.h"
#include "content/lua/top_level.h"
#include "messages/text_file.h"

#include <stdatomic.h>
#include <string.h>

struct shelf {
    GPtrArray *scripts;
    GHashTable *by_name;
};

typedef struct {
    shelf_t *shelf;
    const attachments_t *files;
    const Warren__ScriptRules *budgets;
    sandbox_t *sandbox;
    arena_t *arena;
    problems_t *problems;
} reader_t;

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
        .path = arena_printf(reader->arena, "%s%s", reader->files->folder, name),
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
    g_autofree char *name = attachments_name(reader->files, value);
    if (name == NULL) {
        return;
    }
    const script_file_t *script = shelf_find(reader->shelf, name);
    if (script == NULL && attachments_check(reader->files, value, name)) {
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
    static const attachment_kind_t scripts = {"script", ".lua", SCRIPT_KIB_MAX};
    shelf_t *shelf = g_new(shelf_t, 1);
    shelf->scripts = g_ptr_array_new();
    shelf->by_name = g_hash_table_new(g_str_hash, g_str_equal);

    g_autoptr(attachments_t) files = attachments_new(path, &scripts, problems);
    g_autoptr(sandbox_t) sandbox = sandbox_new(&no_game);
    const reader_t reader = {
        .shelf = shelf,
        .files = files,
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
