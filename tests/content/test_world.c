#include "content/world.h"

#include "messages/duration.h"
#include "tests/content/loading.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <unistd.h>

static scratch_t *scratch;

static void set_up(void)
{
    scratch = scratch_new();
}

static void tear_down(void)
{
    scratch_free(scratch);
}

TestSuite(world, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static world_t *load(const char *path)
{
    GError *error = NULL;
    world_t *world = world_load(path, &error);
    cr_assert_not_null(world, "%s", world == NULL ? error->message : "");
    return world;
}

/* The problems of the scratch folder, with its path taken out. */
static char *problems_of_folder(void)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(world_load(scratch_path(scratch, ""), &error));
    g_autofree char *prefix = g_strconcat(scratch_path(scratch, ""), "/", NULL);
    GString *text = g_string_new(error->message);
    g_string_replace(text, prefix, "", 0);
    return g_string_free(text, false);
}

Test(world, a_room_needs_only_an_id)
{
    g_autoptr(world_t) world =
        loading_accept("rooms: [{id: a}, {id: b, zone: far}]\nitems: [{id: c}]");
    cr_assert_str_eq(world_content(world)->world->start, "a");
    cr_assert_str_eq(world_content(world)->world->name, "Warren");
    cr_assert_str_eq(world_room(world, "a")->name, "a");
    cr_assert_str_eq(world_room(world, "a")->zone, DEFAULT_ZONE_ID);
    cr_assert_eq(world_room(world, "a")->reset_every_millis, 3600000);
    cr_assert_str_eq(world_zone(world, "far")->name, "far");
    cr_assert_eq(world_content(world)->n_zones, 2);
    cr_assert_str_eq(world_item(world, "c")->name, "c");
    cr_assert_null(world_room(world, "c"));
}

Test(world, a_room_resets_with_its_zone_unless_it_says_otherwise)
{
    g_autoptr(world_t) world =
        loading_accept("zones: [{id: z, reset_every: 5m}]\n"
                       "rooms: [{id: a, zone: z}, {id: b, zone: z, reset_every: never}]");
    cr_assert_eq(world_room(world, "a")->reset_every_millis, 300000);
    cr_assert_eq(world_room(world, "b")->reset_every_millis, DURATION_NEVER_MS);
}

Test(world, ids_are_strings_whatever_they_look_like)
{
    scratch_write(scratch, "a.yaml", "rooms: [{id: 007}, {id: 7}, {id: no}, {id: 1.10}]");
    scratch_write(scratch, "b.json",
                  "{\"rooms\": [{\"id\": 3001, \"capacity\": 2.0,"
                  " \"exits\": [{\"direction\": \"UP\", \"to\": 7}]}]}");
    g_autoptr(world_t) world = load(scratch_path(scratch, ""));
    cr_assert_str_eq(world_room(world, "007")->id, "007");
    cr_assert_not_null(world_room(world, "no"));
    cr_assert_not_null(world_room(world, "1.10"));
    cr_assert_str_eq(world_room(world, "3001")->exits[0]->to, "7");
    cr_assert_eq(world_room(world, "3001")->capacity, 2);
}

Test(world, empty_values_are_absent_and_a_lone_value_is_a_list)
{
    g_autoptr(world_t) world =
        loading_accept("items:\nrooms:\n  - id: a\n    name: ''\n    exits:\n    flags: Safe\n"
                       "    description: |\n      One.\n      Two.\n  -\n");
    const Warren__RoomDef *room = world_room(world, "a");
    cr_assert_str_eq(room->name, "a");
    cr_assert_str_eq(room->description, "One.\nTwo.");
    cr_assert_eq(room->n_flags, 1);
    cr_assert_eq(room->flags[0], WARREN__ROOM_DEF__FLAG__SAFE);
}

Test(world, anchors_merges_and_several_documents_work)
{
    g_autoptr(world_t) world =
        loading_accept("rooms:\n"
                       "  - &cell {id: a, name: Cell, description: &text Damp.}\n"
                       "  - {<<: *cell, id: b, name: Other}\n"
                       "---\n"
                       "rooms: [{id: c, name: *text}]\n");
    cr_assert_str_eq(world_room(world, "b")->name, "Other");
    cr_assert_str_eq(world_room(world, "b")->description, "Damp.");
    cr_assert_str_eq(world_room(world, "c")->name, "Damp.");
}

Test(world, files_saved_on_windows_read_the_same_and_keep_their_lines)
{
    g_autoptr(world_t) world = load(scratch_write(
        scratch, "w.json",
        "\xef\xbb\xbf{\r\n\t\"rooms\": [\r\n\t\t{\"id\": \"\\ud83d\\ude00\"}\r\n\t]\r\n}\r\n"));
    cr_assert_not_null(world_room(world, "\U0001f600"));
    loading_refuse("\xef\xbb\xbf\r\n{\r\n\t\"rooms\": [\r\n\t\t{\"name\": \"a\"}]}",
                   "w.yaml:4: missing key 'id'");
}

Test(world, a_folder_is_searched_but_not_its_tests_or_hidden_files)
{
    scratch_write(scratch, "b.YML", "rooms: [{id: b}]");
    scratch_write(scratch, "a/tests/deep.yaml", "rooms: [{id: a}]");
    scratch_write(scratch, "empty.json", "");
    scratch_write(scratch, "tests/walk.yaml", "not: a world");
    scratch_write(scratch, ".git/x.json", "{");
    scratch_write(scratch, ".b.yaml", "{");
    scratch_write(scratch, "data/shard-0.db", "{");
    cr_assert_eq(symlink("..", scratch_path(scratch, "a/loop")), 0);
    cr_assert_eq(symlink("b.YML", scratch_path(scratch, "c.yaml")), 0);
    g_autoptr(world_t) world = load(scratch_path(scratch, ""));
    cr_assert_eq(world_content(world)->n_rooms, 2);
    cr_assert_str_eq(world_content(world)->world->start, "a");
}

Test(world, each_mistake_is_one_problem_that_names_its_cause)
{
    static const char *const cases[][2] = {
        {"world: {name: a}", "the world has no rooms"},
        {"- id: a", ":1: the top level must be a mapping"},
        {"roms: [{id: a}]\nworld: {start: a}", ":1: unknown key 'roms'; did you mean 'rooms'?"},
        {"rooms: {a: {}}\nworld: {start: a}", ":1: rooms: expected a list, not a mapping"},
        {"rooms: [a]\nworld: {start: a}", ":1: rooms: expected a mapping"},
        {"rooms: [{ID: a}]\nworld: {start: a}", "did you mean 'id'?"},
        {"rooms: [{id: a, desc: b}]", "did you mean 'description'?"},
        {"rooms: [{id: a, name: big, dark room}]", "text with a comma needs quotes"},
        {"rooms: [{id: a, flags: [saef]}]", "unknown value 'saef'; did you mean 'safe'?"},
        {"rooms: [{id: a, capacity: many}]", "capacity: 'many' is not a whole number"},
        {"rooms: [{id: a, capacity: 0}]", "capacity: must be at least 1"},
        {"rooms: [{id: a, reset_every: 10}]", "reset_every: '10' needs a unit"},
        {"rooms: [{id: a, reset_every: 10ms}]", "reset_every: must be at least 1s"},
        {"rooms: [{id: ''}]", "id: cannot be empty"},
        {"rooms: [{id: 'a '}]", "id: cannot start or end with a space"},
        {"rooms: [{id: a, name: \"b\\nc\"}]", "name: must be a single line"},
        {"rooms: [{id: a, description: \"\\e[2J\"}]", "control character U+001B"},
        {"rooms: [{id: \"a\\0b\"}]", "NUL"},
        {"rooms: [{id: a, details: [{description: b}]}]", "a detail needs keywords"},
        {"rooms: [{id: a, name: !include b}]", "unknown tag '!include'"},
        {"rooms: [{id: a, name: *b}]", "the alias *b has no complete anchor"},
        {"rooms: &all [*all]", "the alias *all has no complete anchor"},
        {"rooms:\n- id: a\n  name: b\n  name: c",
         ":4: duplicate key 'name'; the first is on line 3"},
        {"rooms:\n- id: a\n- id: a", ":3: duplicate room id 'a'; the first is at w.yaml:2"},
        {"world:\u00a0\n  name: a\n  start: b", "no-break spaces"},
        {"rooms:\n\t- id: a", ":2: syntax error: tab"},
        {"rooms:\n- id: caf\xe9", ":2: byte 0xE9 is not UTF-8 text (is the file Latin-1"},
        {"world: {start: qauy}\nrooms: [{id: quay}]", "unknown room 'qauy'; did you mean 'quay'?"},
        {"rooms: [{id: a, exits: [{direction: up}, {direction: up}]}]", "duplicate exit up"},
        {"rooms: [{id: a, exits: [{direction: north}, {direction: s}]}]", "did you mean 'south'?"},
        {"rooms: [{id: a}]\nitems: [{id: b, capacity: 1, stackable: yes}]", "cannot be stackable"},
        {"rooms: [{id: a}]\nobjects: [{id: b, behavior: post_it, stackable: yes}]",
         "cannot be stackable"},
        {"world: {}\nrooms: [{id: a}]\n---\nworld: {}", ":4: 'world' is given twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        loading_refuse(cases[i][0], cases[i][1]);
    }
}

static void assert_loot_problem(const char *loot, const char *expected)
{
    g_autofree char *text =
        g_strdup_printf("items: [{id: bag, capacity: 2}, {id: rock}, {id: coin, stackable: true}]\n"
                        "rooms: [{id: a, loot: [%s]}]",
                        loot);
    loading_refuse(text, expected);
}

Test(world, loot_must_fit_where_it_is_put)
{
    static const char *const cases[][2] = {
        {"{id: b, item: bga}, {item: rock, inside: b}", "unknown item 'bga'; did you mean 'bag'?"},
        {"{item: rock, quantity: 0}", "must be from 1 to 5000"},
        {"{item: coin, quantity: 1000000001}", "must be from 1 to 1000000000"},
        {"{item: rock, quantity: 5000}, {item: coin, quantity: 9999}", "makes 5001 things"},
        {"{id: b, item: bag}, {id: b, item: bag}", "duplicate loot entry id 'b'"},
        {"{item: rock, inside: b}", "unknown loot entry 'b'"},
        {"{item: rock, inside: b}, {id: b, item: bag}", "'b' must come earlier"},
        {"{id: b, item: bag, inside: b}", "'b' must come earlier"},
        {"{id: b, item: rock}, {item: rock, inside: b}", "'b' is not a container"},
        {"{id: b, item: bag, quantity: 2}, {item: rock, inside: b}", "must be one container"},
        {"{id: b, item: bag}, {item: rock, quantity: 3, inside: b}, {item: coin, inside: b}",
         "'b' is full"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_loot_problem(cases[i][0], cases[i][1]);
    }
    g_autoptr(GString) nested = g_string_new("{id: 0, item: bag}");
    for (int depth = 1; depth <= CONTAINER_DEPTH_MAX + 1; depth++) {
        g_string_append_printf(nested, ",\n {id: %d, item: bag, inside: %d}", depth, depth - 1);
    }
    assert_loot_problem(nested->str, ":11: inside: containers nest at most 8 deep");
}

Test(world, a_broken_file_hides_no_other_problem_and_causes_none)
{
    scratch_write(scratch, "a.yaml",
                  "rooms:\n"
                  "  - id: hall\n"
                  "    nmae: Hall\n"
                  "    exits:\n"
                  "      - {direction: up, to: attic}\n"
                  "      - direction: down\n"
                  "        to: nowhere\n");
    scratch_write(scratch, "b.yaml", "rooms:\n  - id: attic\n    name: a: b\n");
    g_autofree char *problems = problems_of_folder();
    g_auto(GStrv) lines = g_strsplit(problems, "\n", -1);
    cr_assert_eq(g_strv_length(lines), 3, "%s", problems);
    cr_assert_str_eq(lines[0], "a.yaml:3: unknown key 'nmae'; did you mean 'name'?");
    cr_assert_str_eq(lines[1], "a.yaml:7: unknown room 'nowhere'");
    assert_contains(lines[2], "b.yaml:3: syntax error");
}

Test(world, utf16_is_named)
{
    cr_assert(g_file_set_contents(scratch_path(scratch, "w.yaml"), "\xff\xfer\0:\0", 6, NULL));
    g_autofree char *problems = problems_of_folder();
    assert_contains(problems, "w.yaml:1: byte 0xFF is not UTF-8 text (is the file UTF-16?)");
}

Test(world, input_past_a_limit_is_refused)
{
    g_autoptr(GString) bomb = g_string_new("0: &0 [x]\n");
    for (int i = 0; i < 60; i++) {
        g_string_append_printf(bomb, "%d: &%d [*%d, *%d]\n", i + 1, i + 1, i, i);
    }
    loading_refuse(bomb->str, "aliases expand to more than 128 MiB");

    g_autofree char *deep = g_strnfill(100000, '[');
    loading_refuse(deep, ":1: nested more than 32 levels deep");

    g_autofree char *blanks = g_strdup_printf("\nrooms: [{id: a}]%*s", 1 << 20, "");
    loading_refuse(blanks, ":2: more than 2000 blanks");

    g_autofree char *wide = g_strdup_printf("rooms: [{id: a, name: '%0*d'}]", 2 << 20, 0);
    loading_refuse(wide, "one value takes more than 1 MiB of a line");

    g_autofree char *long_id = g_strdup_printf("rooms: [{id: %065d}]", 1);
    loading_refuse(long_id, "id: is longer than 64 bytes");
}

Test(world, megabytes_of_json_on_one_line_load)
{
    enum {
        ROOMS = 3000
    };
    g_autoptr(GString) text = g_string_new("{\"rooms\":[");
    for (int i = 0; i < ROOMS; i++) {
        g_string_append_printf(text, "%s{\"id\":%d,\"description\":\"%0800d\"}", i > 0 ? "," : "",
                               i, i);
    }
    g_autoptr(world_t) world = loading_accept(g_string_append(text, "]}")->str);
    cr_assert_eq(world_content(world)->n_rooms, ROOMS);
}

Test(world, check_counts_the_harbor)
{
    g_autoptr(outcome_t) outcome = program_run("check", "worlds/harbor", "--json");
    cr_assert_eq(outcome->status, 0, "%s", outcome->out);
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert_geq(json_count(json, "zones"), 4);
    cr_assert_geq(json_count(json, "rooms"), 20);
    cr_assert_geq(json_count(json, "creatures"), 14);
}

Test(world, check_counts_creatures_but_not_what_warren_supplies)
{
    g_autoptr(outcome_t) outcome = program_run("check", "tests/content/mill.yaml");
    cr_assert_str_eq(outcome->out,
                     "No problems: 2 zones, 2 rooms, 2 exits, 4 items, 2 creatures.\n");
}

Test(world, check_prints_problems_on_stdout_and_fails)
{
    const char *path = scratch_write(scratch, "w.yaml",
                                     "rooms:\n- id: a\n  exits:\n  - {direction: up, to: zzz}\n"
                                     "  - {direction: down, to: a}\n  - {direction: in}\n");
    g_autoptr(outcome_t) text = program_run("check", path);
    g_autofree char *expected = g_strconcat(path, ":4: unknown room 'zzz'\n", NULL);
    cr_assert_eq(text->status, 1);
    cr_assert_str_eq(text->out, expected);

    g_autoptr(outcome_t) outcome = program_run("check", path, "--json");
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert_eq(outcome->status, 1);
    cr_assert_eq(json_count(json, "exits"), 1);
    cr_assert_eq(json_count(json_array_get(json_object_get(json, "problems"), 0), "line"), 4);

    g_autoptr(outcome_t) missing = program_run("check", scratch_path(scratch, "absent"));
    cr_assert_eq(missing->status, 1);
    assert_contains(missing->out, "absent: cannot be read: No such file");
}

Test(world, apostrophes_in_single_quotes_are_read_rightly_or_refused)
{
    g_autoptr(scratch_t) files = scratch_new();
    const char *apart = "rooms: [{id: a, name: '''tis Jo''s '' ''', description: ''''}]\n";
    g_autoptr(world_t) world = world_load(scratch_write(files, "a.yaml", apart), NULL);
    cr_assert_str_eq(world_room(world, "a")->name, "'tis Jo's ' '");
    cr_assert_str_eq(world_room(world, "a")->description, "'");

    g_autoptr(GError) error = NULL;
    const char *together = "rooms:\n- {id: a, name: '6'''' wide'}\n";
    g_autoptr(world_t) other = world_load(scratch_write(files, "b.yaml", together), &error);
    if (other != NULL) {
        cr_assert_str_eq(world_room(other, "a")->name, "6'' wide");
    } else {
        assert_contains(error->message, "b.yaml:2: put text with several apostrophes");
    }
}
