#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    MAIL_RETRIED_MS = 10000,
    MINUTE_MS = 60000,
};

static const char TOWER[] =
    "world: {start: hall, seed: 3}\n"
    "rules: {combat: {heal_rate: 0}, players: {hp: 100}}\n"
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"
    "items: [{id: gem, name: a gem}, {id: pebble, name: a pebble}]\n"
    "loot_tables:\n"
    "- {id: gem, entries: [{item: gem}]}\n"
    "- {id: two, mode: roll_each, entries: [{item: gem}, {item: pebble}]}\n"
    "creatures:\n"
    "- {id: imp, name: an imp, hp: 500, damage: 1, accuracy: 100}\n"
    "- {id: sage, name: the sage, npc: true, dialogue: hello, wander: {every: 1s}}\n"
    "dialogues:\n"
    "- id: hello\n"
    "  text: Well?\n"
    "  choices:\n"
    "  - text: A gift?\n"
    "    when: {none: [{variable: gifted}]}\n"
    "    effects: [{set_bool: {key: gifted}}, {grant_loot: gem}]\n"
    "    next: hello\n"
    "  - {text: Two gifts?, effects: [{grant_loot: two}]}\n"
    "objects:\n"
    "- {id: lever, name: a lever, effects: [{set_status: {target: the-bars, status: opened}},\n"
    "   {unlock: the-bars}, {set_door: {room: cell, direction: north}}]}\n"
    "- {id: bars, name: some bars, starts_locked: true, max_uses: -1, resets: true}\n"
    "- {id: portal, name: a portal, effects: [{teleport: cell}]}\n"
    "- {id: horn, name: a horn, effects: [{spawn: {creature: imp, count: 2}},\n"
    "   {advance_clock: 3h}]}\n"
    "- {id: well, name: a well, max_uses: -1, effects: [{heal: 5}]}\n"
    "- {id: book, name: a book, max_uses: -1, effects: [{dialogue: hello}]}\n"
    "- id: dial\n"
    "  name: a dial\n"
    "  max_uses: -1\n"
    "  effects:\n"
    "  - {when: {variable: mood, scope: player, equals: calm}, text: Again.}\n"
    "  - {set_text: {key: mood, value: calm, scope: player}}\n"
    "  - {set_int: {key: turns, value: 2}}\n"
    "  - {when: {variable: turns, at_least: 2}, text: Turned.}\n"
    "rooms:\n"
    "- id: hall\n"
    "  zone: near\n"
    "  exits: [{direction: east, to: study}]\n"
    "  objects: [{template: lever}, {template: portal}, {template: horn}, {template: well},\n"
    "            {template: book}, {template: dial}]\n"
    "- id: study\n"
    "  zone: near\n"
    "  exits: [{direction: west, to: hall}]\n"
    "  spawns: [{creature: sage}]\n"
    "- id: cell\n"
    "  zone: far\n"
    "  name: The Cell\n"
    "  exits: [{direction: north, to: yard, door: {name: the hatch, starts: locked}}]\n"
    "  objects: [{id: the-bars, template: bars}]\n"
    "- {id: yard, zone: far, exits: [{direction: south, to: cell}]}\n";

static stage_t *stage;
static puppet_t *ada;

static void set_up(void)
{
    stage = stage_new(TOWER);
    ada = puppet_create(stage, "Ada");
}

static void tear_down(void)
{
    stage_free(stage);
}

TestSuite(effects, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);
TestSuite(dialogues, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void visit_the_cell(void)
{
    json_decref(stage_admin(stage, "teleport ada cell"));
    puppet_read(ada);
}

/* Ada undoes both changes, so a letter that took effect twice would show. */
static void assert_opened_once(void)
{
    visit_the_cell();
    cr_assert_str_eq(puppet_do(ada, "close bars"), "You close some bars.\n");
    cr_assert_str_eq(puppet_do(ada, "close hatch"), "You close the hatch.\n");
    stage_release(stage);
    stage_advance(stage, MAIL_RETRIED_MS);
    assert_contains(puppet_do(ada, "look bars"), "It is closed.");
    assert_contains(puppet_do(ada, "look north"), "The hatch is closed.");
    audit_report_free(stage_audit(stage));
}

Test(effects, reach_a_far_room_once_when_the_mail_is_lost)
{
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    assert_contains(puppet_do(ada, "pull lever"), "You pull a lever.");
    stage_release(stage);
    stage_advance(stage, MAIL_RETRIED_MS);
    assert_opened_once();
}

static fate_t double_mail_and_drop_acks(const Warren__Envelope *envelope,
                                        void *context G_GNUC_UNUSED)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL_ACK) {
        return FATE_DROP;
    }
    return envelope->body_case == WARREN__ENVELOPE__BODY_MAIL ? FATE_DOUBLE : FATE_DELIVER;
}

Test(effects, reach_a_far_room_once_when_the_mail_is_repeated)
{
    stage_filter(stage, double_mail_and_drop_acks, NULL);
    puppet_do(ada, "pull lever");
    assert_opened_once();
}

/* Crashes after `steps` steps of a command. False if it was all over by then. */
static bool crash_during(const char *line, unsigned steps)
{
    tear_down();
    set_up();
    stage_settle(stage);
    puppet_type(ada, "%s", line);
    bool is_under_way = true;
    for (unsigned i = 0; i < steps && is_under_way; i++) {
        is_under_way = stage_step(stage);
    }
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    stage_advance(stage, MAIL_RETRIED_MS);
    return is_under_way;
}

Test(effects, move_the_lever_and_the_far_door_together_wherever_a_crash_falls)
{
    unsigned outcomes[2] = {0};
    for (unsigned steps = 0; crash_during("pull lever", steps); steps++) {
        bool was_pulled = strstr(puppet_do(ada, "look lever"), "used up") != NULL;
        outcomes[was_pulled]++;
        visit_the_cell();
        assert_contains(puppet_do(ada, "look bars"), was_pulled ? "It is open." : "and locked");
        assert_contains(puppet_do(ada, "look north"), was_pulled ? "is open" : "is locked");
    }
    cr_assert(outcomes[false] > 0 && outcomes[true] > 0);
}

Test(effects, spend_the_portal_and_teleport_together_wherever_a_crash_falls)
{
    unsigned outcomes[2] = {0};
    for (unsigned steps = 0; crash_during("use portal", steps); steps++) {
        bool has_left = strstr(puppet_do(ada, "look"), "The Cell") != NULL;
        outcomes[has_left]++;
        json_decref(stage_admin(stage, "teleport ada hall"));
        assert_contains(puppet_do(ada, "look portal"), has_left ? "used up" : "1 use left");
    }
    cr_assert(outcomes[false] > 0 && outcomes[true] > 0);
}

Test(effects, pass_over_a_far_target_that_has_been_removed)
{
    json_decref(stage_admin(stage, "remove object the-bars"));
    puppet_do(ada, "pull lever");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    visit_the_cell();
    assert_contains(puppet_do(ada, "look north"), "The hatch is open.");
    cr_assert_eq(inspect_count(stage, "cell", "bars"), 0);
}

Test(effects, spawn_creatures_and_advance_the_clock)
{
    assert_contains(puppet_do(ada, "time"), "00:00");
    puppet_do(ada, "use horn");
    stage_advance(stage, 1000);
    cr_assert_eq(inspect_count(stage, "hall", "imp"), 2);
    assert_contains(puppet_do(ada, "time"), "03:00");
}

Test(effects, heal_by_their_dice_up_to_full_health)
{
    assert_contains(puppet_do(ada, "use well"), "You are in full health already.");
    puppet_do(ada, "use horn");
    puppet_do(ada, "attack imp");
    stage_advance(stage, MINUTE_MS / 2);
    assert_contains(puppet_do(ada, "use well"), "You regain 5 hp.");
}

Test(effects, see_the_variables_that_earlier_ones_have_set_even_the_worlds)
{
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_HOLD);
    cr_assert_str_eq(puppet_do(ada, "use dial"), "You use a dial.\nTurned.\n");
    cr_assert_str_eq(puppet_do(ada, "use dial"), "You use a dial.\nAgain.\nTurned.\n");
    stage_release(stage);
    puppet_t *bob = puppet_create(stage, "Bob");
    cr_assert_str_eq(puppet_do(bob, "use dial"), "You use a dial.\nTurned.\n");
}

Test(dialogues, give_a_reward_once_even_while_the_world_has_not_heard)
{
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_HOLD);
    cr_assert_str_eq(puppet_do(ada, "use book"),
                     "You use a book.\nWell?\n  1. A gift?\n  2. Two gifts?\n");
    cr_assert_str_eq(puppet_do(ada, "answer 1"),
                     "You answer: A gift?\nYou receive a gem.\nWell?\n  1. Two gifts?\n");
    assert_contains(puppet_do(ada, "2"), "from 1 to 1");
    assert_contains(puppet_do(ada, "1"), "You receive a pebble.");
    assert_contains(puppet_do(ada, "1"), "Nobody is waiting");

    stage_release(stage);
    stage_advance(stage, 1000);
    json_decref(stage_admin(stage, "set variable world gifted"));
    assert_contains(puppet_do(ada, "use book"), "1. A gift?");
}

Test(dialogues, check_a_choice_again_when_it_is_picked)
{
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_do(ada, "use book");
    puppet_do(bob, "use book");
    puppet_do(bob, "1");
    assert_contains(puppet_do(ada, "1"), "That choice is no longer open to you.");
    assert_lacks(puppet_do(ada, "i"), "gem");
}

Test(dialogues, keep_the_players_place_when_a_choice_fails)
{
    json_decref(stage_admin(stage, "give ada pebble %d", CARRIED_MAX - 1));
    puppet_do(ada, "use book");
    cr_assert_str_eq(puppet_do(ada, "2"),
                     "You cannot carry all that it would give you. Drop something first.\n");
    assert_lacks(puppet_do(ada, "i"), "gem");
    puppet_do(ada, "drop pebble");
    assert_contains(puppet_do(ada, "2"), "You receive a gem.\nYou receive a pebble.");
}

Test(dialogues, outlast_a_crash_but_not_leaving_the_room_or_a_rewrite)
{
    puppet_do(ada, "use book");
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    assert_contains(puppet_do(ada, "talk"), "2. Two gifts?");
    puppet_do(ada, "east");
    puppet_do(ada, "west");
    assert_contains(puppet_do(ada, "1"), "Nobody is waiting");

    puppet_do(ada, "use book");
    g_autoptr(GString) rewritten = g_string_new(TOWER);
    g_string_replace(rewritten, "A gift?", "Rob me.", 1);
    stage_crash(stage, rewritten->str);
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "1"), "Nobody is waiting");
}

Test(dialogues, hold_a_wanderer_until_they_end)
{
    puppet_do(ada, "east");
    assert_contains(puppet_do(ada, "talk to sage"), "The sage says: Well?");
    stage_advance(stage, MINUTE_MS);
    cr_assert_str_eq(puppet_read(ada), "");
    assert_contains(puppet_do(ada, "2"), "You receive a gem.");
    stage_advance(stage, MINUTE_MS);
    assert_contains(puppet_read(ada), "The sage leaves west.");
}
