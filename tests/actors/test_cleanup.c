#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    MINUTE_MS = 60000,
    DROPS_LAST_MS = 30 * MINUTE_MS,
    HOUR_MS = 60 * MINUTE_MS,
};

static const char LANE[] =
    "world: {start: gate}\n"
    "zones: [{id: top, shard: 0}, {id: deep, shard: 1}]\n"
    "rules: {players: {money: 10, carries: [{item: bag, contents: [{item: opal}]}, {item: jet}]}}\n"
    "items:\n"
    "- {id: ruby, name: a ruby}\n"
    "- {id: opal, name: an opal}\n"
    "- {id: jet, name: a jet}\n"
    "- {id: bag, name: a bag, capacity: 5}\n"
    "- {id: chest, name: a chest, capacity: 5, fixed: true}\n"
    "creatures: [{id: vole, name: a vole, carries: [{item: ruby}]}]\n"
    "rooms:\n"
    "- id: gate\n"
    "  zone: top\n"
    "  exits: [{direction: down, to: nest}, {direction: east, to: vault}]\n"
    "- id: nest\n"
    "  zone: deep\n"
    "  exits: [{direction: up, to: gate}]\n"
    "  spawns: [{creature: vole}]\n"
    "  loot: [{id: box, item: chest}, {item: ruby, inside: box}, {item: coin, quantity: 5}]\n"
    "- id: vault\n"
    "  zone: deep\n"
    "  flags: [storage]\n"
    "  exits: [{direction: west, to: gate}]\n"
    "  loot: [{id: box, item: chest}, {item: coin, quantity: 5}]\n";

TestSuite(cleanup, .timeout = TEST_TIMEOUT_S);

static puppet_t *ada_does(stage_t *stage, const char *lines)
{
    puppet_t *ada = puppet_create(stage, "Ada");
    g_auto(GStrv) commands = g_strsplit(lines, ", ", 0);
    for (char **command = commands; *command != NULL; command++) {
        const char *answer = puppet_do(ada, "%s", *command);
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s: %s", *command, answer);
    }
    return ada;
}

Test(cleanup, a_new_player_gets_the_kit_once)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    ada_does(stage, "down, up");
    stage_crash(stage, NULL);
    cr_assert_str_eq(puppet_do(puppet_connect(stage, "Ada"), "inventory"),
                     "You are carrying:\n  a bag\n    an opal\n  a jet\n  a gold coin (x10)\n");
}

Test(cleanup, a_dropped_item_expires_and_the_rooms_own_loot_does_not)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    puppet_t *ada = ada_does(stage, "down, drop jet");
    stage_advance(stage, DROPS_LAST_MS - 1);
    cr_assert_str_eq(puppet_read(ada), "");
    stage_advance(stage, 1);
    cr_assert_str_eq(puppet_read(ada), "A jet crumbles away.\n");
    cr_assert_eq(inspect_count(stage, "nest", "coin"), 5);
    audit_report_free(stage_audit(stage));
}

Test(cleanup, a_container_lasts_as_long_as_the_newest_thing_in_it)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    puppet_t *ada = ada_does(stage, "drop bag");
    stage_advance(stage, DROPS_LAST_MS - MINUTE_MS);
    puppet_do(ada, "put jet in bag");
    stage_advance(stage, DROPS_LAST_MS - MINUTE_MS);
    assert_contains(puppet_do(ada, "get bag"), "You get a bag.");
    stage_advance(stage, HOUR_MS);
    assert_contains(puppet_do(ada, "look in bag"), "an opal\n  a jet");
}

Test(cleanup, an_idle_room_loses_its_rows_even_after_a_restart_and_is_made_anew_on_entry)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    ada_does(stage, "down, drop jet, put bag in chest, quit");
    stage_crash(stage, NULL);
    stage_advance(stage, 2 * HOUR_MS);
    /* The audit reads the files, so nothing but its own alarm has loaded the room. */
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->items, 10);
    cr_assert_eq(audit->players, 1);
    g_autoptr(json_t) idle = inspect_room(stage, "nest");
    cr_assert_null(json_object_get(idle, "last_reset_at_ms"));
    cr_assert_eq(json_array_size(json_object_get(idle, "entities")), 0);

    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "vole");
    assert_contains(puppet_do(ada, "look in chest"), "a ruby");
    audit_report_free(stage_audit(stage));
}

Test(cleanup, waits_for_the_end_of_the_window_so_that_loot_cannot_be_farmed)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    puppet_t *ada = ada_does(stage, "down, get coins, up");
    stage_advance(stage, HOUR_MS - MINUTE_MS);
    assert_lacks(puppet_do(ada, "down"), "coin");
}

Test(cleanup, keeps_what_was_dropped_until_its_own_time_even_in_the_rooms_stack)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    puppet_t *ada = ada_does(stage, "down");
    stage_advance(stage, HOUR_MS - MINUTE_MS);
    puppet_do(ada, "drop coins");
    puppet_do(ada, "put jet in chest");
    puppet_do(ada, "up");
    stage_advance(stage, DROPS_LAST_MS - MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "nest", "vole"), 0);
    cr_assert_eq(inspect_count(stage, "nest", "coin"), 15);
    cr_assert_eq(inspect_count(stage, "nest", "chest"), 1);
    stage_advance(stage, HOUR_MS);
    cr_assert_eq(inspect_count(stage, "nest", "coin"), 0);
    cr_assert_eq(inspect_count(stage, "nest", "chest"), 0);
}

/* Ada swaps the attic's own bag and dirk for hers, and stays for a reset. */
static stage_t *attic_after_a_swap(void)
{
    stage_t *stage =
        stage_new("world: {start: gate}\n"
                  "rules: {players: {carries: [{item: bag, contents: [{item: opal}]}]}}\n"
                  "modifiers: [{id: keen}]\n"
                  "items:\n"
                  "- {id: opal, name: an opal}\n"
                  "- {id: dirk, name: a dirk}\n"
                  "- {id: bag, name: a bag, capacity: 5}\n"
                  "loot_tables: [{id: arms, entries: [{item: dirk, modifier: keen}]}]\n"
                  "rooms:\n"
                  "- {id: gate, exits: [{direction: up, to: attic}], loot: [{table: arms}]}\n"
                  "- {id: attic, reset_every: 1m, exits: [{direction: down, to: gate}],\n"
                  "   loot: [{item: bag}, {item: dirk}]}\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const lines[] = {"get dirk", "up", "drop all", "get 1.bag", "get 1.dirk"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        puppet_do(ada, "%s", lines[i]);
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s", ada->read);
    }
    stage_advance(stage, MINUTE_MS);
    puppet_do(ada, "down");
    return stage;
}

Test(cleanup, a_players_things_keep_their_time_where_they_stand_in_for_the_rooms_loot)
{
    g_autoptr(stage_t) stage = attic_after_a_swap();
    stage_advance(stage, DROPS_LAST_MS - 2 * MINUTE_MS);
    cr_expect_eq(inspect_count(stage, "attic", "dirk"), 1);
    cr_expect_eq(inspect_count(stage, "attic", "bag"), 1);
    stage_advance(stage, HOUR_MS);
    cr_expect_eq(inspect_count(stage, "attic", "dirk"), 0);
    cr_expect_eq(inspect_count(stage, "attic", "bag"), 0);
}

Test(cleanup, a_storage_room_keeps_what_players_leave)
{
    g_autoptr(stage_t) stage = stage_new(LANE);
    puppet_t *ada = ada_does(stage, "east, drop coins, drop bag, put jet in chest, west");
    stage_advance(stage, 5 * HOUR_MS);
    const char *view = puppet_do(ada, "east");
    assert_contains(view, "a gold coin here. (x15)");
    assert_contains(view, "a bag");
    assert_contains(puppet_do(ada, "look in chest"), "a jet");
}
