#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    RESET_MS = 60000,
    MAIL_RETRIED_MS = 10000,
};

/* The gate joins two shards. */
static const char KEEP[] =
    "world: {start: yard}\n"
    "rules: {rooms: {reset_every: 1m, cleanup_after: 2m}}\n"
    "zones: [{id: outer, shard: 0}, {id: inner, shard: 1}]\n"
    "items:\n"
    "- {id: key, name: an iron key}\n"
    "- {id: bag, name: a bag, capacity: 5}\n"
    "rooms:\n"
    "- id: yard\n"
    "  zone: outer\n"
    "  name: The Yard\n"
    "  loot: [{item: key}, {item: bag}]\n"
    "  exits:\n"
    "  - {direction: north, to: hall, keywords: [wicket], door: {name: the gate, key: key}}\n"
    "  - {direction: east, to: shed, door: {starts: locked, key: key}}\n"
    "  - {direction: west, to: maze, description: Hedges., door: {starts: open}}\n"
    "- {id: hall, zone: inner, name: The Hall, exits: [{direction: south, to: yard}]}\n"
    "- {id: shed, zone: outer, name: The Shed, exits: [{direction: west, to: yard}]}\n"
    "- id: maze\n"
    "  zone: outer\n"
    "  exits:\n"
    "  - {direction: north, to: maze, door: {name: the bars}}\n"
    "  - {direction: south, to: maze}\n"
    "  - {direction: up, to: maze, door: {name: the hatch}}\n"
    "  - {direction: down, door: {name: the lid}}\n";

TestSuite(doors, .timeout = TEST_TIMEOUT_S);

static char *keep_with(const char *old, const char *replacement)
{
    GString *world = g_string_new(KEEP);
    cr_assert_eq(g_string_replace(world, old, replacement, 1), 1);
    return g_string_free(world, false);
}

static puppet_t *create_in_the_hall(stage_t *stage, const char *name)
{
    puppet_t *puppet = puppet_create(stage, name);
    json_decref(stage_admin(stage, "teleport %s hall", name));
    assert_contains(puppet_read(puppet), "The Hall");
    return puppet;
}

static void assert_gate(puppet_t *in_yard, puppet_t *in_hall, const char *status)
{
    g_autofree char *sentence = g_strdup_printf("The gate is %s.", status);
    assert_contains(puppet_do(in_yard, "look north"), sentence);
    assert_contains(puppet_do(in_hall, "look south"), sentence);
}

Test(doors, show_in_the_exits_and_bar_the_way_until_opened)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(ada->read, "Exits: north (closed), east (locked), west\n");
    cr_assert_str_eq(puppet_do(ada, "look north"), "The gate is closed.\n");
    cr_assert_str_eq(puppet_do(ada, "look gate"), "The gate is closed.\n");
    cr_assert_str_eq(puppet_do(ada, "look west"), "Hedges.\nThe door leading west is open.\n");
    cr_assert_str_eq(puppet_do(ada, "north"), "The gate is closed.\n");
    cr_assert_eq(ada->code, WARREN__CODE__NOT_ALLOWED);

    cr_assert_str_eq(puppet_do(ada, "open north"), "You open the gate.\n");
    cr_assert_str_eq(puppet_do(ada, "look north"), "That way lies: The Hall\nThe gate is open.\n");
    cr_assert_str_eq(puppet_do(ada, "north"), "The Hall\nExits: south\n");
}

Test(doors, answer_to_direction_name_and_keywords_and_never_guess)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const names[] = {"n",          "the gate",   "WICKET",
                                 "door north", "north gate", "gate to the north"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        cr_assert_str_eq(puppet_do(ada, "open %s", names[i]), "You open the gate.\n");
        cr_assert_str_eq(puppet_do(ada, "close %s", names[i]), "You close the gate.\n");
    }
    cr_assert_str_eq(puppet_do(ada, "close door"),
                     "Which one? Try 'close east' or 'close west'.\n");
    cr_assert_str_eq(puppet_do(ada, "close 2.door"), "You close the door leading west.\n");
    cr_assert_str_eq(puppet_do(ada, "open gate west"), "You see no such door here.\n");
    cr_assert_str_eq(puppet_do(ada, "open south"), "There is no door that way.\n");
    cr_assert_str_eq(puppet_do(ada, "open bag"), "You cannot open a bag. Try 'look in' it.\n");
    cr_assert_str_eq(puppet_do(ada, "open !"), "You see no such door here.\n");

    puppet_t *bob = create_in_the_hall(stage, "Bob");
    cr_assert_str_eq(puppet_do(bob, "open door"), "You open the gate.\n");
}

Test(doors, lock_with_a_key_that_is_carried_anywhere_and_is_kept)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "lock gate"), "You do not have the key to the gate.\n");
    puppet_do(ada, "get all");
    puppet_do(ada, "put key in bag");
    cr_assert_str_eq(puppet_do(ada, "unlock gate"), "The gate is not locked.\n");
    cr_assert_str_eq(puppet_do(ada, "lock gate"), "You lock the gate.\n");
    cr_assert_str_eq(puppet_do(ada, "lock gate"), "The gate is already locked.\n");
    cr_assert_str_eq(puppet_do(ada, "open gate"), "The gate is locked.\n");
    cr_assert_str_eq(puppet_do(ada, "unlock gate with key"), "You unlock the gate.\n");
    puppet_do(ada, "open gate");
    cr_assert_str_eq(puppet_do(ada, "lock gate"), "The gate is open, and must be closed first.\n");
    assert_contains(puppet_do(ada, "inventory"), "an iron key");

    puppet_do(ada, "close west");
    cr_assert_str_eq(puppet_do(ada, "lock west"),
                     "You find no keyhole in the door leading west.\n");
}

Test(doors, tell_both_sides_across_shards_and_survive_a_crash_and_a_move)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *bob = create_in_the_hall(stage, "Bob");
    puppet_t *cy = puppet_create(stage, "Cy");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get key");
    puppet_read(cy);
    puppet_do(ada, "lock gate");
    stage_settle(stage);
    cr_assert_str_eq(puppet_read(cy), "Ada locks the gate.\n");
    cr_assert_str_eq(puppet_read(bob), "The gate is locked from the other side.\n");

    json_decref(stage_admin(stage, "move room hall 0"));
    stage_crash(stage, NULL);
    assert_gate(puppet_connect(stage, "Ada"), puppet_connect(stage, "Bob"), "locked");
}

Test(doors, agree_when_both_sides_change_at_once_whatever_befalls_the_mail)
{
    const fate_t fates[] = {FATE_DELIVER, FATE_DROP, FATE_DOUBLE, FATE_HOLD};
    for (size_t i = 0; i < G_N_ELEMENTS(fates); i++) {
        g_autoptr(stage_t) stage = stage_new(KEEP);
        puppet_t *bob = create_in_the_hall(stage, "Bob");
        puppet_t *ada = puppet_create(stage, "Ada");
        puppet_do(ada, "get key");
        stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, fates[i]);
        puppet_type(ada, "lock gate");
        puppet_type(bob, "open gate");
        stage_settle(stage);
        assert_contains(puppet_read(ada), "You lock the gate.");
        assert_contains(puppet_read(bob), "You open the gate.");
        stage_release(stage);
        stage_advance(stage, MAIL_RETRIED_MS);
        assert_gate(ada, bob, "locked");
    }
}

Test(doors, keep_the_later_change_when_a_crash_has_delayed_the_mail)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *bob = create_in_the_hall(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_do(ada, "open gate");
    puppet_do(ada, "close gate");
    stage_advance(stage, 100);
    cr_assert_str_eq(puppet_do(bob, "open gate"), "You open the gate.\n");
    stage_crash(stage, NULL);
    stage_release(stage);
    stage_advance(stage, MAIL_RETRIED_MS);
    assert_gate(puppet_connect(stage, "Ada"), puppet_connect(stage, "Bob"), "open");
}

Test(doors, are_open_beyond_for_one_who_walks_through_ahead_of_lost_mail)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_do(ada, "open gate");
    stage_filter(stage, NULL, NULL);
    cr_assert_str_eq(puppet_do(ada, "north"), "The Hall\nExits: south\n");
}

Test(doors, stop_a_traveller_if_they_close_during_the_knock)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "open gate");
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK_ANSWER, FATE_HOLD);
    puppet_type(ada, "north");
    stage_settle(stage);
    puppet_do(bob, "close gate");
    stage_release(stage);
    cr_assert_str_eq(puppet_read(ada), "Bob closes the gate.\nThe gate is closed.\n");
}

Test(doors, keep_a_creature_in_until_they_are_opened)
{
    g_autofree char *world = keep_with("rooms:\n- id: yard\n",
                                       "creatures: [{id: hen, name: a hen, wander: {every: 1s}}]\n"
                                       "rooms:\n"
                                       "- {id: coop, zone: outer, spawns: [{creature: hen}],\n"
                                       "   exits: [{direction: out, to: yard, door: {}}]}\n"
                                       "- id: yard\n");
    g_autoptr(stage_t) stage = stage_new(world);
    puppet_t *ada = puppet_create(stage, "Ada");
    json_decref(stage_admin(stage, "teleport Ada coop"));
    assert_contains(puppet_read(ada), "hen");
    stage_advance(stage, RESET_MS / 4);
    assert_lacks(puppet_do(ada, "open door"), "leaves");
    stage_advance(stage, RESET_MS / 4);
    assert_contains(puppet_read(ada), "A hen leaves out.");
}

Test(doors, reset_on_both_sides_once_a_whole_window_has_passed)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *bob = create_in_the_hall(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_advance(stage, RESET_MS / 2);
    puppet_do(ada, "open gate");
    stage_advance(stage, RESET_MS);
    assert_gate(ada, bob, "open");
    stage_advance(stage, RESET_MS);
    assert_contains(puppet_read(ada), "The gate is now closed.");
    assert_gate(ada, bob, "closed");
}

Test(doors, lose_no_change_to_a_reset_that_had_not_heard_of_it)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *bob = create_in_the_hall(stage, "Bob");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "open gate");
    stage_advance(stage, RESET_MS / 2);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_do(bob, "close gate");
    puppet_do(bob, "open gate");
    stage_advance(stage, RESET_MS / 2 + 1);
    assert_contains(puppet_read(ada), "The gate is now closed.");
    stage_release(stage);
    stage_advance(stage, MAIL_RETRIED_MS);
    assert_gate(ada, bob, "open");
}

Test(doors, agree_after_a_reset_with_a_side_that_was_never_visited_or_was_cleaned_up)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "open gate");
    stage_advance(stage, 2 * RESET_MS);
    json_decref(stage_admin(stage, "teleport Ada hall"));
    assert_contains(puppet_read(ada), "Exits: south (closed)\n");

    puppet_do(ada, "open gate");
    puppet_do(ada, "quit");
    stage_advance(stage, 10 * RESET_MS);
    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "Exits: south (closed)\n");
    assert_gate(puppet_create(stage, "Bob"), ada, "closed");
}

Test(doors, work_on_exits_that_lead_back_or_nowhere)
{
    g_autoptr(stage_t) stage = stage_new(KEEP);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "west");
    cr_assert_str_eq(puppet_do(ada, "south"), "The bars leading south are closed.\n");
    puppet_do(ada, "open north");
    puppet_do(ada, "open hatch");
    cr_assert_str_eq(puppet_do(ada, "open lid"), "You open the lid.\n");
    assert_contains(puppet_do(ada, "south"), "Exits: north, south, up\n");
    stage_advance(stage, 2 * RESET_MS);
    assert_contains(puppet_do(ada, "look"), "Exits: north (closed), south (closed), up (closed)\n");
}

Test(doors, do_no_harm_once_they_have_left_the_world)
{
    g_autofree char *doorless = keep_with(", door: {name: the gate, key: key}", "");
    g_autofree char *wayless = keep_with(", exits: [{direction: south, to: yard}]", "");
    const char *const worlds[][2] = {{doorless, "Exits: south\n"}, {wayless, "Exits: none\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        g_autoptr(stage_t) stage = stage_new(KEEP);
        puppet_t *ada = puppet_create(stage, "Ada");
        puppet_do(ada, "open gate");
        stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
        puppet_do(ada, "close gate");
        stage_crash(stage, worlds[i][0]);
        stage_release(stage);
        ada = puppet_connect(stage, "Ada");
        stage_advance(stage, 2 * RESET_MS);
        puppet_do(ada, "open north");
        assert_contains(puppet_do(ada, "north"), worlds[i][1]);
    }
}
