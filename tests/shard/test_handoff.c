#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

static const char PACKED[] = "You are carrying:\n  a sack\n    a pouch\n      a red ruby\n";

TestSuite(handoff, .timeout = TEST_TIMEOUT_S);

static puppet_t *ada_with_luggage(stage_t *stage)
{
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const lines[] = {"get ruby", "get pouch", "get sack", "put ruby in pouch",
                                 "put pouch in sack"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        puppet_do(ada, "%s", lines[i]);
    }
    return ada;
}

static void assert_sound(stage_t *stage)
{
    audit_report_free(stage_audit(stage));
}

Test(handoff, carries_nested_belongings_to_another_shard)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *cy = puppet_create(stage, "Cy");
    puppet_do(cy, "down");
    puppet_t *ada = ada_with_luggage(stage);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_read(ada);

    cr_assert(g_str_has_prefix(puppet_do(ada, "d"), "The Cave\n"));
    cr_assert_str_eq(puppet_do(ada, "i"), PACKED);
    cr_assert_str_eq(puppet_read(bo), "Ada leaves down.\n");
    cr_assert_str_eq(puppet_read(cy), "Ada arrives from above.\n");
    cr_assert_eq(stage_stat(stage, "workers", "handoffs"), 2);
    cr_assert_eq(stage_stat(stage, "workers", "mail_pending"), 0);
    assert_sound(stage);
}

Test(handoff, commands_typed_meanwhile_run_afterwards_in_order)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    unsigned replies = ada->replies;
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_HOLD);
    puppet_type(ada, "down");
    puppet_type(ada, "drop sack");
    puppet_type(ada, "east");
    puppet_type(ada, "say here");
    stage_advance(stage, 100);
    cr_assert_eq(ada->replies, replies);

    stage_release(stage);
    const char *text = puppet_await(ada, replies + 4);
    cr_assert(g_regex_match_simple("^The Cave\n.*You drop a sack.*The Pit\n.*You say", text,
                                   G_REGEX_DOTALL, 0),
              "%s", text);
}

Test(handoff, a_destination_that_is_down_leaves_the_traveller_in_place)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK, FATE_HOLD);
    assert_contains(puppet_do(ada, "down"), "cannot be reached");
    cr_assert_eq(ada->code, WARREN__CODE__UNAVAILABLE);

    stage_release(stage);
    cr_assert(g_str_has_prefix(puppet_do(ada, "look"), "The Hall\n"));
}

Test(handoff, no_timeout_brings_a_traveller_back)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = ada_with_luggage(stage);
    unsigned replies = ada->replies;
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_type(ada, "down");
    stage_advance(stage, 600000);
    puppet_read(bo);
    assert_lacks(puppet_do(bo, "look"), "Ada");
    assert_contains(puppet_read(ada), "Your command is waiting");

    stage_release(stage);
    assert_contains(puppet_await(ada, replies + 1), "The Cave\n");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    assert_sound(stage);
}

Test(handoff, mail_whose_acknowledgement_is_lost_takes_effect_once)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL_ACK, FATE_DROP);
    puppet_do(ada, "down");
    puppet_do(ada, "east");
    stage_advance(stage, 10000);
    cr_assert_eq(stage_stat(stage, "workers", "mail_pending"), 2);

    stage_crash(stage, NULL);
    stage_advance(stage, 10000);
    cr_assert_eq(stage_stat(stage, "workers", "mail_pending"), 0);
    assert_sound(stage);
    assert_contains(puppet_connect(stage, "Ada")->read, "The Pit\n");
}

Test(handoff, survives_a_crash_at_every_step)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    ada_with_luggage(stage);
    bool was_ever_in_flight = false;
    bool is_acknowledged = false;
    for (int steps = 0; !is_acknowledged; steps++) {
        puppet_t *ada = puppet_connect(stage, "Ada");
        if (strstr(ada->read, "The Cave\n") != NULL) {
            puppet_do(ada, "up");
        }
        unsigned replies = ada->replies;
        puppet_type(ada, "down");
        for (int i = 0; i < steps; i++) {
            stage_step(stage);
        }
        is_acknowledged = ada->replies > replies;
        g_autoptr(audit_report_t) audit = stage_audit(stage);
        cr_assert_eq(audit->players, 1);
        was_ever_in_flight |= audit->in_flight > 0;
    }
    cr_assert(was_ever_in_flight);
    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Cave\n");
    cr_assert_str_eq(puppet_do(ada, "i"), PACKED);
}

Test(handoff, a_link_that_drops_mid_move_leaves_no_ghost)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = ada_with_luggage(stage);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_HOLD);
    puppet_type(ada, "down");
    stage_settle(stage);
    puppet_drop(ada);
    stage_release(stage);
    g_autoptr(json_t) reply = stage_admin(stage, "state entity ada");
    cr_assert(json_is_false(json_object_get(json_object_get(reply, "entity"), "online")));

    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Cave\n");
    puppet_do(bo, "say anyone?");
    assert_lacks(puppet_do(bo, "look"), "Ada");
    cr_assert_str_empty(puppet_read(ada));
}

Test(handoff, the_last_place_goes_to_one_of_many)
{
    enum {
        RACERS = 10
    };
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *racers[RACERS];
    for (size_t i = 0; i < RACERS; i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        racers[i] = puppet_create(stage, name);
    }
    for (size_t i = 0; i < RACERS; i++) {
        puppet_type(racers[i], "up");
    }
    stage_settle(stage);
    for (size_t i = 0; i < RACERS; i++) {
        cr_assert_eq(racers[i]->code, i == 0 ? WARREN__CODE__OK : WARREN__CODE__FULL);
    }
    puppet_do(racers[0], "down");
    assert_contains(puppet_do(racers[1], "up"), "The Attic\n");
}

static fate_t hold_mail_from_cave(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    bool is_from_cave = strcmp(envelope->from, "room:cave") == 0;
    return is_from_cave && envelope->body_case == WARREN__ENVELOPE__BODY_MAIL ? FATE_HOLD
                                                                              : FATE_DELIVER;
}

Test(handoff, a_room_that_filled_up_meanwhile_sends_the_traveller_back)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    puppet_do(ada, "down");
    unsigned replies = ada->replies;
    stage_filter(stage, hold_mail_from_cave, NULL);
    puppet_type(ada, "east");
    stage_advance(stage, 10000);
    puppet_create(stage, "Bo");
    puppet_create(stage, "Cy");
    json_decref(stage_admin(stage, "teleport bo pit"));
    json_decref(stage_admin(stage, "teleport cy pit"));

    stage_release(stage);
    assert_contains(puppet_await(ada, replies + 1), "The Cave\n");
    cr_assert_eq(ada->code, WARREN__CODE__FULL);
    cr_assert_str_eq(puppet_do(ada, "i"), PACKED);
    assert_sound(stage);
}

Test(handoff, a_sleeper_whose_room_is_full_wakes_at_the_start)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    puppet_do(ada, "up");
    puppet_do(ada, "quit");
    assert_contains(puppet_do(puppet_create(stage, "Bo"), "up"), "The Attic\n");

    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Hall\n");
    assert_contains(ada->read, "is full");
    cr_assert_str_eq(puppet_do(ada, "i"), PACKED);
}

static const char ISLE_WITHOUT_CAVE[] = "rooms: [{id: porch, name: The Porch}]";

Test(handoff, a_player_whose_room_left_the_world_wakes_at_the_start_with_everything)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_do(ada_with_luggage(stage), "down");
    stage_crash(stage, ISLE_WITHOUT_CAVE);
    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Porch\n");
    assert_contains(ada->read, "is gone");
    cr_assert_str_eq(puppet_do(ada, "i"), PACKED);
    assert_lacks(puppet_connect(stage, "Ada")->read, "is gone");
    assert_sound(stage);
}

Test(handoff, so_does_one_who_was_on_the_way_there)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_type(ada, "down");
    stage_settle(stage);
    stage_crash(stage, ISLE_WITHOUT_CAVE);
    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Porch\n");
    cr_assert_str_eq(puppet_do(ada, "i"), PACKED);
    assert_sound(stage);
}

Test(handoff, a_room_that_changes_zone_keeps_its_shard_and_its_things)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_with_luggage(stage);
    puppet_do(ada, "down");
    puppet_do(ada, "drop sack");
    g_autofree char *world = isle_with("  zone: below\n", "  zone: house\n");
    stage_crash(stage, world);
    assert_contains(puppet_connect(stage, "Ada")->read, "a sack");
}

Test(handoff, exits_that_loop_or_lead_nowhere_go_nowhere)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "north"), "You cannot go that way.\n");
    cr_assert_str_eq(puppet_do(ada, "go sideways"), "You cannot go that way.\n");
    puppet_do(ada, "go east");
    assert_contains(puppet_do(ada, "east"), "The Yard\n");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
}

static fate_t mistreat(const Warren__Envelope *envelope, void *random)
{
    bool is_lossless =
        g_str_has_prefix(envelope->to, "store:") != g_str_has_prefix(envelope->from, "store:") &&
        (g_str_has_prefix(envelope->to, "worker:") || g_str_has_prefix(envelope->from, "worker:"));
    int roll = g_rand_int_range(random, 0, 100);
    if (is_lossless || roll >= 30) {
        return FATE_DELIVER;
    }
    return roll < 10 ? FATE_DROP : roll < 20 ? FATE_DOUBLE : FATE_HOLD;
}

Test(handoff, lost_late_and_repeated_messages_change_nothing)
{
    enum {
        ROUNDS = 60,
        SEED = 7
    };
    g_autoptr(stage_t) stage = stage_new(ISLE);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    puppet_t *ada = ada_with_luggage(stage);
    puppet_do(ada, "get coins");
    bool is_below = false;
    for (int round = 0; round < ROUNDS; round++) {
        stage_filter(stage, mistreat, random);
        puppet_do(ada, is_below ? "up" : "down");
        is_below ^= ada->code == WARREN__CODE__OK;
        puppet_do(ada, "drop 1 coin");
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s", ada->read);
        puppet_do(ada, "get 1 coin");
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s", ada->read);
        stage_release(stage);
    }
    stage_advance(stage, 30000);
    puppet_read(ada);
    assert_contains(puppet_do(ada, "look"), is_below ? "The Cave\n" : "The Hall\n");
    assert_contains(puppet_do(ada, "i"), "a gold coin (x10)");
    cr_assert_eq(stage_stat(stage, "workers", "mail_pending"), 0);
    assert_sound(stage);
}
