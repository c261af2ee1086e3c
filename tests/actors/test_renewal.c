/* What each kind of change to the world's files does to the rooms that people are in. */
#include "content/world.h"
#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

static const char MANOR[] =
    "world: {name: Manor, start: hall}\n"
    "zones: [{id: house, shard: 0}, {id: grounds, shard: 1}]\n"
    "rules: {players: {money: 20, carries: [{item: gem}, {item: stool}, {item: pebble}]}}\n"
    "items:\n"
    "- {id: gem, name: a gem}\n"
    "- {id: pebble, name: a pebble}\n"
    "- {id: apple, name: an apple}\n"
    "creatures: [{id: rat, name: a rat, hp: 500, damage: 1}]\n"
    "objects:\n"
    "- {id: stool, name: a stool}\n"
    "- {id: bell, name: a bell}\n"
    "- {id: rocket, name: a rocket, behavior: firework, recharge: 10s}\n"
    "- {id: booth, name: a booth, behavior: teleport}\n"
    "- {id: locker, name: a locker, behavior: rentable, capacity: 9, rent: {price: 5, term: 1h}}\n"
    "rooms:\n"
    "- id: hall\n"
    "  zone: house\n"
    "  name: The Hall\n"
    "  reset_every: 1m\n"
    "  exits: [{direction: east, to: court}, {direction: south, to: shed},\n"
    "          {direction: down, to: cellar}]\n"
    "- {id: cellar, zone: house, name: The Cellar, spawns: [{id: rats, creature: rat}],\n"
    "   exits: [{direction: up, to: hall}]}\n"
    "- id: court\n"
    "  zone: grounds\n"
    "  name: The Court\n"
    "  floor: \"000000\\n000000\\n000000\"\n"
    "  exits: [{direction: west, to: hall}]\n"
    "  objects: [{id: a, template: bell, at: [2, 2]}, {id: r, template: rocket, at: [0, 1]}]\n"
    "- {id: shed, zone: grounds, name: The Shed, flags: [sandbox, storage], loot: [{item: apple}],"
    " objects: [{id: l, template: locker}], exits: [{direction: north, to: hall}]}\n";

static stage_t *stage;
static puppet_t *ada;
static GString *text;

static void set_up(void)
{
    text = g_string_new(MANOR);
    stage = stage_new(MANOR);
    ada = puppet_create(stage, "Ada");
}

static void tear_down(void)
{
    audit_report_free(stage_audit(stage));
    stage_free(stage);
    g_string_free(text, true);
}

TestSuite(renewal, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void edit(const char *old, const char *replacement)
{
    cr_assert_eq(g_string_replace(text, old, replacement, 1), 1, "no %s", old);
}

/* Returns what Ada sees of it. */
static const char *reload(void)
{
    puppet_read(ada);
    g_autoptr(json_t) reply = stage_reload(stage, text->str);
    cr_assert(json_is_true(json_object_get(json_object_get(reply, "reload"), "changed")), "%s",
              json_dumps(reply, 0));
    return puppet_read(ada);
}

static const char *reload_with(const char *old, const char *replacement)
{
    edit(old, replacement);
    return reload();
}

/* To another world, in which no room differs. */
static const char *reload_idly(void)
{
    g_autofree char *item = g_strdup_printf("items:\n- {id: novelty_%zu}\n", text->len);
    return reload_with("items:\n", item);
}

static void remove_the_shed(void)
{
    g_string_truncate(text, (size_t)(strstr(text->str, "- {id: shed") - text->str));
    edit(" {direction: south, to: shed},", "");
}

static json_int_t number_of(const char *entity, const char *key)
{
    g_autoptr(json_t) report = inspect_entity(stage, entity);
    return json_count(report, key);
}

Test(renewal, only_those_whose_room_looks_different_are_shown_it)
{
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_do(bo, "east");
    assert_contains(reload_with("The Hall", "The Great Hall"), "The Great Hall");
    cr_assert_str_empty(puppet_read(bo));

    cr_assert_str_empty(reload_with("name: a gem", "name: a ruby"));
    assert_contains(puppet_do(ada, "inventory"), "a ruby");
}

Test(renewal, a_new_room_in_a_new_zone_can_be_walked_to)
{
    g_string_append(text, "- {id: tower, zone: sky, name: The Tower}\n");
    assert_contains(reload_with("exits: [", "exits: [{direction: up, to: tower}, "), "up");
    assert_contains(puppet_do(ada, "up"), "The Tower");
    stage_crash(stage, NULL);
    assert_contains(puppet_connect(stage, "Ada")->read, "The Tower");
}

Test(renewal, changed_exits_and_doors_hold_at_once)
{
    reload_with("{direction: east, to: court}",
                "{direction: east, to: court, door: {starts: closed}}");
    puppet_do(ada, "east");
    cr_assert_neq(ada->code, WARREN__CODE__OK);
    reload_with("{direction: east, to: court, door: {starts: closed}}",
                "{direction: east, to: shed}");
    assert_contains(puppet_do(ada, "east"), "The Shed");
}

Test(renewal, the_players_of_a_removed_room_go_to_the_start_with_what_they_carry)
{
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_do(bo, "south");
    puppet_do(bo, "quit");
    puppet_do(ada, "south");
    remove_the_shed();
    const char *seen = reload();
    assert_contains(seen, "This place is gone");
    assert_contains(seen, "The Hall");
    assert_contains(puppet_do(ada, "inventory"), "a gem");

    bo = puppet_connect(stage, "Bo");
    assert_contains(bo->read, "The place where you slept is gone");
    assert_contains(puppet_do(bo, "inventory"), "a gem");
}

static void leave_things_in_the_shed(void)
{
    static const char *const LINES[] = {
        "south", "place stool", "rent locker", "put gem in locker", "drop pebble", "north"};
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        const char *reply = puppet_do(ada, "%s", LINES[i]);
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s: %s", LINES[i], reply);
    }
    remove_the_shed();
}

static void expect_things_salvaged(void)
{
    puppet_do(ada, "reclaim");
    stage_settle(stage);
    const char *carried = puppet_do(ada, "inventory");
    assert_contains(carried, "a stool");
    assert_contains(carried, "a gem");
    cr_assert_eq(inspect_count(stage, "hall", "pebble"), 1);
    cr_assert_eq(inspect_count(stage, "hall", "apple"), 0);
    cr_assert_eq(inspect_count(stage, "shed", "locker"), 1);
}

Test(renewal, what_players_left_in_a_removed_room_can_be_had_again)
{
    leave_things_in_the_shed();
    assert_contains(reload(), "A pebble turns up");
    expect_things_salvaged();
}

Test(renewal, that_holds_for_a_room_that_is_not_loaded)
{
    leave_things_in_the_shed();
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    reload();
    expect_things_salvaged();
}

Test(renewal, that_holds_for_a_room_that_is_removed_by_a_restart)
{
    leave_things_in_the_shed();
    stage_crash(stage, text->str);
    ada = puppet_connect(stage, "Ada");
    expect_things_salvaged();
}

Test(renewal, what_a_full_start_cannot_take_waits_until_it_has_space)
{
    edit("  reset_every: 1m\n", "  reset_every: never\n  loot: [{item: apple, quantity: 5000}]\n");
    reload();
    leave_things_in_the_shed();
    reload();
    stage_settle(stage);
    cr_assert_eq(inspect_count(stage, "hall", "apple"), ROOM_ITEMS_MAX);
    cr_assert_eq(inspect_count(stage, "hall", "pebble"), 0);
    cr_assert_eq(inspect_count(stage, "shed", "pebble"), 1);

    puppet_do(ada, "get apple");
    stage_crash(stage, NULL);
    stage_settle(stage);
    cr_assert_eq(inspect_count(stage, "hall", "pebble"), 1);
    cr_assert_eq(inspect_count(stage, "shed", "pebble"), 0);
}

Test(renewal, the_start_can_be_replaced_while_people_stand_in_it)
{
    g_string_assign(text, "world: {start: raft}\nrooms: [{id: raft, name: The Raft}]\n");
    assert_contains(reload(), "The Raft");
    assert_contains(puppet_create(stage, "Bo")->read, "The Raft");
    assert_contains(puppet_do(ada, "inventory"), "a gem");
}

Test(renewal, things_and_creatures_whose_templates_are_gone_are_kept)
{
    puppet_do(ada, "down");
    puppet_do(ada, "attack rat");
    edit("{item: gem}, ", "");
    edit("- {id: gem, name: a gem}\n", "");
    edit("spawns: [{id: rats, creature: rat}],", "");
    reload_with("creatures: [{id: rat, name: a rat, hp: 500, damage: 1}]\n", "");
    stage_advance(stage, 5000);
    assert_contains(puppet_do(ada, "inventory"), "a gem");
    cr_assert_eq(inspect_count(stage, "cellar", "rat"), 1);
}

Test(renewal, a_changed_floor_reseats_those_who_stand_on_it)
{
    puppet_do(ada, "east");
    puppet_do(ada, "walk to 5 0");
    stage_advance(stage, 5000);
    cr_assert_eq(number_of("@ada", "x"), 5);
    assert_contains(reload_with("000000\\n000000\\n000000", "111\\n111\\n111"), "The Court");
    cr_assert_lt(number_of("@ada", "x"), 3);
    cr_assert_gt(number_of("@ada", "z"), 0);
}

Test(renewal, placements_are_added_moved_and_removed)
{
    puppet_do(ada, "east");
    g_auto(GStrv) bells = inspect_ids(stage, "court", "bell");
    edit("at: [2, 2]", "at: [4, 2]");
    assert_contains(reload_with("{id: r, template: rocket", "{id: s, template: stool"), "stool");
    cr_assert_eq(number_of(bells[0], "x"), 4);
    cr_assert_eq(inspect_count(stage, "court", "rocket"), 0);
    cr_assert_eq(inspect_count(stage, "court", "stool"), 1);
}

Test(renewal, new_groups_fill_and_old_ones_do_not_fill_again)
{
    puppet_do(ada, "down");
    reload_with("name: The Cellar,", "name: The Cellar, loot: [{item: apple}],");
    for (int i = 0; i < 3; i++) {
        reload_idly();
    }
    cr_assert_eq(inspect_count(stage, "cellar", "apple"), 1);
    cr_assert_eq(inspect_count(stage, "cellar", "rat"), 1);
    reload_with("name: The Hall\n", "name: The Hall\n  spawns: [{id: mice, creature: rat}]\n");
    puppet_do(ada, "up");
    cr_assert_eq(inspect_count(stage, "hall", "rat"), 1);
}

Test(renewal, changed_rules_hold_at_once)
{
    cr_assert_str_empty(reload_with("money: 20", "money: 77"));
    assert_contains(puppet_do(puppet_create(stage, "Bo"), "inventory"), "77");
}

static json_int_t count_resets(void)
{
    g_autoptr(json_t) room = inspect_room(stage, "hall");
    return json_count(room, "resets");
}

Test(renewal, a_repeating_timer_fires_once_a_period)
{
    json_int_t before = count_resets();
    for (int period = 1; period <= 3; period++) {
        for (int i = 0; i < 5; i++) {
            reload_idly();
            stage_advance(stage, 12100);
        }
        cr_assert_eq(count_resets(), before + period);
    }
}

Test(renewal, an_objects_task_keeps_its_time)
{
    puppet_do(ada, "east");
    g_auto(GStrv) rockets = inspect_ids(stage, "court", "rocket");
    puppet_do(ada, "use rocket");
    json_int_t spent = number_of(rockets[0], "mode");
    for (int i = 0; i < 9; i++) {
        reload_idly();
        stage_advance(stage, 1000);
    }
    cr_assert_eq(number_of(rockets[0], "mode"), spent);
    stage_advance(stage, 2000);
    cr_assert_neq(number_of(rockets[0], "mode"), spent);
}

Test(renewal, a_walk_keeps_its_pace_through_reloads_that_come_faster_than_ticks)
{
    puppet_do(ada, "east");
    puppet_do(ada, "walk to 5 0");
    int64_t tick_ms = world_rules(stage_world(stage))->grid->tick_millis;
    for (int i = 0; i < 5 * 4; i++) {
        reload_idly();
        stage_advance(stage, tick_ms / 4);
    }
    cr_assert_eq(number_of("@ada", "x"), 5);
}

Test(renewal, a_journey_goes_on)
{
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK_ANSWER, FATE_HOLD);
    puppet_type(ada, "east");
    stage_settle(stage);
    reload_idly();
    stage_release(stage);
    assert_contains(puppet_read(ada), "The Court");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
}

Test(renewal, a_trade_goes_on)
{
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_do(ada, "trade bo");
    puppet_do(bo, "trade ada");
    puppet_do(ada, "offer gem");
    stage_advance(stage, 5000);
    puppet_do(bo, "accept");
    cr_assert_str_empty(reload_idly());
    puppet_do(ada, "accept");
    cr_assert_null(strstr(puppet_do(ada, "inventory"), "gem"));
}

Test(renewal, a_fight_goes_on)
{
    puppet_do(ada, "down");
    g_auto(GStrv) rats = inspect_ids(stage, "cellar", "rat");
    puppet_do(ada, "attack rat");
    json_int_t before = number_of(rats[0], "hp");
    for (int i = 0; i < 20; i++) {
        reload_idly();
        stage_advance(stage, 1000);
    }
    cr_assert_lt(number_of(rats[0], "hp"), before);
}

static void step_into_a_booth(void)
{
    edit("name: The Hall\n", "name: The Hall\n  objects: [{id: p, template: booth, pair: q}]\n");
    reload_with("objects: [{id: a,", "objects: [{id: q, template: booth, at: [4, 1]}, {id: a,");
    puppet_do(ada, "use booth");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
}

Test(renewal, a_teleport_goes_on)
{
    step_into_a_booth();
    for (int i = 0; i < 20; i++) {
        reload_idly();
        stage_advance(stage, 300);
    }
    assert_contains(puppet_do(ada, "look"), "The Court");
}

Test(renewal, a_teleport_ends_if_its_pad_is_no_longer_one)
{
    step_into_a_booth();
    edit(", pair: q", "");
    reload_with(", behavior: teleport", "");
    g_autoptr(json_t) player = inspect_entity(stage, "@ada");
    cr_assert_null(json_object_get(player, "teleport_phase"));
    assert_contains(puppet_do(ada, "south"), "The Shed");
}

static void write_clock(const char *word)
{
    g_autofree char *script = g_strdup_printf("function on_say() room.every('beat', 10) end\n"
                                              "function on_timer() room.emit('%s.') end\n",
                                              word);
    stage_write(stage, "clock.lua", script);
}

Test(renewal, a_scripts_timer_keeps_its_beat_and_runs_the_new_code)
{
    write_clock("Tick");
    reload_with("name: The Hall\n", "name: The Hall\n  script: clock.lua\n");
    puppet_do(ada, "say go");
    for (int period = 0; period < 3; period++) {
        for (int i = 0; i < 5; i++) {
            g_autofree char *word = g_strdup_printf("Tock %d %d", period, i);
            write_clock(word);
            cr_assert_str_empty(reload());
            stage_advance(stage, 2000);
            cr_assert(i == 4 || puppet_read(ada)[0] == '\0', "%s", ada->read);
        }
        g_autofree char *expected = g_strdup_printf("Tock %d 4.\n", period);
        cr_assert_str_eq(puppet_read(ada), expected);
    }
}
