/* `warren schema`, as judged by a validator that is not Warren's. */
#include "messages/content.pb-c.h"
#include "messages/mapping.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glob.h>

TestSuite(schema, .timeout = TEST_TIMEOUT_S);

static const struct {
    bool is_valid;
    const char *text;
} samples[] = {
    {true, ""},
    {true, "rooms: [{id: 3001, name: true, capacity: '7', zone: null}, null]"},
    {true, "rooms: [{id: a, flags: safe}, {id: b, flags: [No_Wander, storage]}]"},
    {true, "zones: [{id: a, reset_every: 1h 30M}, {id: b, reset_every: never}]"},
    {true, "items: [{id: a, fixed: 'Yes', weapon: {damage: 7, speed: '.5'}, max_uses: -1}]"},
    {true, "items: [{id: a, effects: [{text: Hi, heal: null}, {advance_clock: 1.5s}]}]"},
    {true, "items: [{id: a, effects: [{when: {any: [{none: [{during: night}]}]}}]}]"},
    {true, "rooms: [&a {id: a, capacity: 2.0}, {<<: *a, id: b}]"},
    {false, "room: []"},
    {false, "[]"},
    {false, "rooms: {id: a}"},
    {false, "rooms: [a]"},
    {false, "rooms: [{name: a}]"},
    {false, "rooms: [{id: null}]"},
    {false, "rooms: [{id: [a]}]"},
    {false, "rooms: [{id: a, flags: [cosy]}]"},
    {false, "rooms: [{id: a, capacity: -1}]"},
    {false, "rooms: [{id: a, capacity: 1.5}]"},
    {false, "rooms: [{id: a, capacity: many}]"},
    {false, "rooms: [{id: a, capacity: 4294967296}]"},
    {false, "rooms: [{id: a, exits: [{direction: n}]}]"},
    {false, "zones: [{id: a, reset_every: 30}]"},
    {false, "zones: [{id: a, reset_every: 5 minutes}]"},
    {false, "zones: [{id: a, reset_every_millis: 5s}]"},
    {false, "items: [{id: a, fixed: 1}]"},
    {false, "items: [{id: a, height: tall}]"},
    {false, "items: [{id: a, effects: [{advance_clock: 1s, text: Hi}]}]"},
    {false, "items: [{id: a, effects: [{when: {any: [{nnoe: []}]}}]}]"},
};

/* Returns the validator's line for each file. */
static char *validate(scratch_t *scratch, char **paths)
{
    g_autoptr(outcome_t) schema = program_run("schema");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "/usr/bin/python3", "tests/content/validate.py",
                            scratch_write(scratch, "schema.json", schema->out), NULL);
    g_strv_builder_addv(builder, (const char **)paths);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    char *verdicts = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(NULL, arguments, NULL, G_SPAWN_DEFAULT, program_die_with_parent, NULL,
                           &verdicts, NULL, &status, NULL));
    cr_assert_eq(status, 0);
    return verdicts;
}

static bool is_called_valid(const char *verdicts, const char *path)
{
    g_autofree char *line = g_strconcat(path, ": valid\n", NULL);
    return strstr(verdicts, line) != NULL;
}

Test(schema, it_accepts_and_refuses_what_warren_does)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    char *paths[G_N_ELEMENTS(samples) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *name = g_strdup_printf("%zu.yaml", i);
        paths[i] = (char *)scratch_write(scratch, name, samples[i].text);
    }
    g_autofree char *verdicts = validate(scratch, paths);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(arena_t) arena = arena_new();
        g_autoptr(GError) error = NULL;
        Warren__WorldFile file = WARREN__WORLD_FILE__INIT;
        cr_expect_eq(mapping_merge_file(arena, &file.base, paths[i], &error), samples[i].is_valid,
                     "Warren differs on %s", samples[i].text);
        cr_expect_eq(is_called_valid(verdicts, paths[i]), samples[i].is_valid,
                     "the schema differs on %s", samples[i].text);
    }
}

Test(schema, the_worlds_that_come_with_warren_are_valid)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    glob_t found;
    cr_assert_eq(glob("{.,tests}/worlds/*/*.yaml", GLOB_BRACE, NULL, &found), 0);
    g_autofree char *verdicts = validate(scratch, found.gl_pathv);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        cr_assert(is_called_valid(verdicts, found.gl_pathv[i]), "%s", verdicts);
    }
    globfree(&found);
}

Test(schema, defaults_are_written_as_in_a_file)
{
    g_autoptr(outcome_t) outcome = program_run("schema");
    g_autoptr(json_t) schema = outcome_json(outcome);
    const char *name = NULL;
    const char *starts = NULL;
    cr_assert_eq(json_unpack(schema, "{s{s{s{s{ss} s{ss}}}}}", "definitions", "warren.DoorDef",
                             "properties", "name", "default", &name, "starts", "default", &starts),
                 0);
    cr_assert_str_eq(name, "the door");
    cr_assert_str_eq(starts, "closed");
}
