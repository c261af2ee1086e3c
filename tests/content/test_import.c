#include "content/circle/model.h"
#include "content/world.h"
#include "messages/duration.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const char circle_rooms[] = "#3000\nThe Porch~\n   Write to keeper@example.org.\n"
                                   "#3001 is chalked on the step.\n* A ~ hangs above it.\n$5\n~\n"
                                   "99 0 0\nD0\n~\ndoor~\n1 3002 3001\n"
                                   "D1\nOnly fog.\n~\n~\n0 -1 -1\n"
                                   "D2\nA washed-out road.\n~\n~\n0 -1 9999\nS\n"
                                   "* A comment.\n\n"
                                   "#3001 \nThe Hall~\n~\n30 de 0\nD7\n~\n~\n0 -1 3000\n"
                                   "E\nrug carpet~\nIt is threadbare.\n~\nS\n$\n";

static const char circle_objects[] = "#3000\nchest~\na chest~\nA chest stands here.~\n~\n"
                                     "15 0 0\n1 0 -1 0\n50 0 0\n"
                                     "#3001\npurse~\na purse~\n~\n~\n15 0 ao\n5 0 -1 0\n1 1 1\n"
                                     "#3002\nkey brass~\na brass key~\n~\n~\n18 0 1\n0 0 0 0\n"
                                     "1 1 1\nE\nteeth~\nThree.\n~\nE\nKey~\nIt is bent.\n~\n"
                                     "A\n18 -2\n$~\n";

static const char circle_mobs[] = "#3000\ncat~\nthe cat~\nA cat sleeps.\n~\n~\nbA d -50 E\n"
                                  "3 18 9 2d8+10 1d4+-1\n5 100\n8 4 2\nStr: 11\nE\n$\n";

static const char circle_zone[] = "#30\nThe Keeper's House~\n3000 3099 15 2\n"
                                  "*\n* Written by the keeper\n*\n* Mobiles\n"
                                  "M 0 3000 1 3000  the cat\n"
                                  "G 1 3001 5\n"
                                  "P 1 3002 5 3001\n"
                                  "R 0 3001 3000\n"
                                  "O 0 3000 1 3001 (a chest)\n"
                                  "P 1 3002 5 3000\n"
                                  "P 1 3002 5 3000\n"
                                  "P 1 3001 5 3000\n"
                                  "P 1 3002 5 3001\n"
                                  "O 0 4444 1 3001\n"
                                  "C 0 1 2 3\n"
                                  "D 0 3000 0 2\nS\n$\n";

static const char circle_shop[] = "CircleMUD v3.0 Shop File~\n#3000~\n3002\n-1\n1.5\n0.5\nKEY\n-1\n"
                                  "%s a~\n%s b~\n%s c~\n%s d~\n%s e~\n%s %d~\n%s %d~\n"
                                  "0\n0\n3000\n0\n3001\n-1\n0\n28\n0\n0\n$~\n";

static scratch_t *scratch;

static void set_up(void)
{
    scratch = scratch_new();
    scratch_write(scratch, "src/wld/index", "30.wld\n$\n");
    scratch_write(scratch, "src/wld/30.wld", circle_rooms);
    scratch_write(scratch, "src/wld/31.wld", "Not in the index.");
    scratch_write(scratch, "src/obj/30.obj", circle_objects);
    scratch_write(scratch, "src/mob/30.mob", circle_mobs);
    scratch_write(scratch, "src/zon/30.zon", circle_zone);
    scratch_write(scratch, "src/shp/30.shp", circle_shop);
    scratch_write(scratch, "src/LICENSE", "The terms.\n");
}

static void tear_down(void)
{
    scratch_free(scratch);
}

TestSuite(import, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* `option` may be NULL. */
static outcome_t *run_import(const char *destination, const char *option)
{
    return program_run("import", "circle", scratch_path(scratch, "src"),
                       scratch_path(scratch, destination), option);
}

static world_t *import_world(const char *option)
{
    g_autoptr(outcome_t) outcome = run_import("out", option);
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    world_t *world = world_load(scratch_path(scratch, "out"), NULL);
    cr_assert_not_null(world);
    return world;
}

static char *contents_of(const char *name)
{
    char *text = NULL;
    cr_assert(g_file_get_contents(scratch_path(scratch, name), &text, NULL, NULL), "%s", name);
    return text;
}

static void assert_refused(const char *expected)
{
    g_autoptr(outcome_t) outcome = run_import("out", NULL);
    cr_assert_eq(outcome->status, 1, "%s", expected);
    assert_contains(outcome->err, expected);
    g_autoptr(GDir) folder = g_dir_open(scratch_path(scratch, ""), 0, NULL);
    cr_assert_str_eq(g_dir_read_name(folder), "src");
    cr_assert_null(g_dir_read_name(folder));
}

Test(import, rooms_keep_their_text_exits_and_details)
{
    g_autoptr(world_t) world = import_world(NULL);
    cr_assert_str_eq(world_content(world)->world->start, "3001");
    const Warren__RoomDef *porch = world_room(world, "3000");
    cr_assert_str_eq(porch->zone, "30");
    cr_assert_str_eq(porch->description,
                     "   Write to keeper@example.org.\n"
                     "#3001 is chalked on the step.\n* A ~ hangs above it.\n$5");
    cr_assert_eq(porch->reset_every_millis, 15 * 60000);
    cr_assert_eq(porch->n_flags, 0);
    cr_assert_eq(porch->n_exits, 3);
    cr_assert_str_eq(porch->exits[0]->to, "3001");
    cr_assert_null(porch->exits[1]->to);
    cr_assert_str_eq(porch->exits[1]->description, "Only fog.");
    cr_assert_null(porch->exits[2]->to);

    const Warren__RoomDef *hall = world_room(world, "3001");
    cr_assert_eq(hall->flags[0], WARREN__ROOM_DEF__FLAG__SAFE);
    cr_assert_eq(hall->exits[0]->direction, WARREN__DIRECTION__NORTHEAST);
    cr_assert_str_eq(hall->details[0]->keywords[1], "carpet");
    cr_assert_str_eq(hall->details[0]->description, "It is threadbare.");
}

Test(import, objects_become_items_and_resets_become_loot)
{
    g_autoptr(world_t) world = import_world(NULL);
    const Warren__ItemDef *chest = world_item(world, "3000");
    cr_assert(chest->fixed);
    cr_assert_eq(chest->capacity, 3);
    cr_assert_str_eq(chest->on_floor, "A chest stands here.");
    const Warren__ItemDef *key = world_item(world, "3002");
    cr_assert_not(key->fixed || key->has_capacity);
    cr_assert_str_eq(key->description, "It is bent.");
    cr_assert_eq(key->n_keywords, 2);
    cr_assert_eq(key->n_details, 1);

    g_autofree char *yaml = contents_of("out/030-the-keepers-house.yaml");
    assert_contains(yaml, "    loot:\n"
                          "      - {id: container-1, item: 3000}\n"
                          "      - {item: 3002, quantity: 2, inside: container-1}\n"
                          "      - {id: container-3, item: 3001, inside: container-1}\n"
                          "      - {item: 3002, inside: container-3}\n");
}

Test(import, credits_and_the_licence_are_kept)
{
    g_autoptr(world_t) world = import_world(NULL);
    cr_assert_str_eq(world_zone(world, "30")->credits, "Written by the keeper");
    assert_contains(world_content(world)->world->credits, "See LICENSE");
    g_autofree char *licence = contents_of("out/LICENSE");
    cr_assert_str_eq(licence, "The terms.\n");
}

Test(import, what_is_left_out_is_counted)
{
    static const struct {
        const char *key;
        json_int_t count;
    } expected[] = {
        {"creature_traits", 1}, {"removals", 1},   {"shop_manners", 1},   {"dead_exits", 1},
        {"room_flags", 1},      {"bad_resets", 1}, {"unlisted_files", 1}, {"markup", 0},
    };
    g_autoptr(outcome_t) outcome = run_import("out", "--json");
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert_eq(json_count(json, "rooms"), 2);
    cr_assert_eq(json_count(json, "exits"), 2);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        cr_assert_eq(json_count(json_object_get(json, "left_out"), expected[i].key),
                     expected[i].count, "%s", expected[i].key);
    }
    assert_contains(outcome->err, "30.zon:17: object 4444 does not exist");
    assert_contains(outcome->err, "30.zon:18: unknown reset command");
}

Test(import, mobs_doors_and_shops_are_parsed_whole)
{
    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(problems_t) warnings = problems_new();
    g_autoptr(circle_world_t) world =
        circle_world_read(scratch_path(scratch, "src"), NULL, problems, warnings);
    const circle_mob_t *cat = circle_world_find(world, CIRCLE_MOBS, 3000);
    cr_assert_eq(cat->action_flags.words[0], (1 << 1) | (1 << 26));
    cr_assert_eq(cat->alignment, -50);
    cr_assert_eq(cat->hit_points.sides, 8);
    cr_assert_eq(cat->damage.bonus, -1);
    cr_assert_str_eq(cat->abilities[0].value, "11");
    const circle_room_t *porch = circle_world_find(world, CIRCLE_ROOMS, 3000);
    cr_assert_eq(porch->exits[0]->key, 3002);
    const circle_object_t *key = circle_world_find(world, CIRCLE_OBJECTS, 3002);
    cr_assert_eq(key->applies[0].modifier, -2);
    const circle_shop_t *shop = circle_world_find(world, CIRCLE_SHOPS, 3000);
    cr_assert_eq(shop->keeper, 3000);
    cr_assert_eq(shop->rooms.numbers[0], 3001);
}

Test(import, tbamud_loses_its_colours_and_its_exits_to_room_zero)
{
    scratch_write(scratch, "src/wld/30.wld",
                  "#0\n@RThe @[F500]Void@n~\nme@@example.org \x1b[1;31mred\n~\n0 16 0 0 0 0\n"
                  "D0\nNothing.\n~\n~\n0 0 0\nS\nT 12\n$~\n");
    scratch_write(scratch, "src/zon/30.zon", "#0\nNobody~\nLimbo~\n0 99 10 0 d 0 0 0 1 34\nS\n$\n");
    g_autoptr(world_t) world = import_world(NULL);
    const Warren__RoomDef *room = world_room(world, "0");
    cr_assert_str_eq(room->name, "The Void");
    cr_assert_str_eq(room->environment, "indoors");
    cr_assert_str_eq(room->description, "me@example.org red");
    cr_assert_null(room->exits[0]->to);
    cr_assert_eq(room->n_flags, 1);
    cr_assert_eq(room->reset_every_millis, DURATION_NEVER_MS);
    cr_assert_str_eq(world_zone(world, "0")->credits, "Builders: Nobody");
    cr_assert_not_null(world_item(world, "3002"));
}

Test(import, files_saved_on_windows_give_the_same_world)
{
    g_autoptr(outcome_t) clean = run_import("clean", NULL);
    g_autoptr(GString) rooms = g_string_new(circle_rooms);
    g_string_replace(rooms, "\n", " \r\n", 0);
    g_string_prepend(g_string_truncate(rooms, rooms->len - 3), "\xef\xbb\xbf");
    scratch_write(scratch, "src/wld/30.wld", rooms->str);
    g_autoptr(outcome_t) windows = run_import("windows", NULL);
    g_autofree char *expected = contents_of("clean/030-the-keepers-house.yaml");
    g_autofree char *actual = contents_of("windows/030-the-keepers-house.yaml");
    cr_assert_str_eq(actual, expected);
}

Test(import, another_encoding_must_be_named)
{
    scratch_write(scratch, "src/wld/30.wld", "#1\nCaf\xe9~\n~\n0 0 0\nS\n$\n");
    assert_refused("30.wld:2: byte 0xE9 is not UTF-8");
    g_autoptr(outcome_t) unknown = run_import("out", "--encoding=none-such");
    cr_assert_eq(unknown->status, 2);
    g_autoptr(world_t) world = import_world("--encoding=latin1");
    cr_assert_str_eq(world_room(world, "1")->name, "Caf\u00e9");
}

Test(import, a_bad_record_is_named_and_nothing_is_written)
{
    static const char *const cases[][2] = {
        {"#1\nA~\n~\n0 0 0\nD0\n~\n~\n0 0 1 7\nS\n$\n", "30.wld:8: expected an exit's door"},
        {"#1\nA~\n~\n0 0 0\nD10\n~\n~\n0 0 1\nS\n$\n", "30.wld:5: direction 10 is not"},
        {"#1\nA~\n~\n0 0 0\nX 1\nS\n$\n", "30.wld:5: expected D, E or S in room 1"},
        {"#1\nA~\n~\n0 0 0 0\nS\n$\n", "30.wld:4: expected a room's zone"},
        {"#1\nA~\n~\n0 a+ 0\nS\n$\n", "30.wld:4: expected flags"},
        {"#1\nA~\nText\nand more\n", "30.wld:3: the file ends before the ~"},
        {"#1\nA~\n~\n0 0 0\nS\n", "30.wld:5: the file ends where the next record"},
        {"#one\n", "30.wld:1: expected a 32-bit number"},
        {"$\n", "no rooms found"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write(scratch, "src/wld/30.wld", cases[i][0]);
        assert_refused(cases[i][1]);
    }
    scratch_write(scratch, "src/wld/index", "\n32.wld\n$\n");
    assert_refused("index:2: '32.wld' is not a file");
}

Test(import, a_file_cut_off_anywhere_is_a_problem)
{
    static const char *const files[][2] = {{"src/wld/30.wld", circle_rooms},
                                           {"src/obj/30.obj", circle_objects},
                                           {"src/mob/30.mob", circle_mobs},
                                           {"src/zon/30.zon", circle_zone}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *text = files[i][1];
        for (const char *end = text; end <= strrchr(text, '$'); end++) {
            g_autofree char *start = g_strndup(text, (size_t)(end - text));
            scratch_write(scratch, files[i][0], start);
            g_autoptr(problems_t) problems = problems_new();
            g_autoptr(problems_t) warnings = problems_new();
            circle_world_free(
                circle_world_read(scratch_path(scratch, "src"), NULL, problems, warnings));
            cr_assert_eq(problems_count(problems), 1, "%s", start);
        }
        scratch_write(scratch, files[i][0], text);
    }
}

Test(import, a_world_that_would_fail_its_check_is_not_written)
{
    g_autoptr(GString) zone = g_string_new("#30\nFull~\n3000 3099 15 2\n");
    for (int i = 0; i <= ROOM_ITEMS_MAX; i++) {
        g_string_append(zone, "O 0 3002 1 3001\n");
    }
    scratch_write(scratch, "src/zon/30.zon", g_string_append(zone, "S\n$\n")->str);
    assert_refused("must be from 1 to 5000");
}

Test(import, only_an_empty_destination_is_filled)
{
    scratch_write(scratch, "mine/notes.txt", "Mine.");
    g_autoptr(outcome_t) refused = run_import("mine", NULL);
    cr_assert_eq(refused->status, 1);
    assert_contains(refused->err, "is not empty");
    g_autofree char *notes = contents_of("mine/notes.txt");
    cr_assert_str_eq(notes, "Mine.");

    cr_assert_eq(g_mkdir_with_parents(scratch_path(scratch, "empty"), 0700), 0);
    g_autoptr(outcome_t) accepted = run_import("empty/", NULL);
    cr_assert_eq(accepted->status, 0, "%s", accepted->err);
}
