#include "tests/support/inspect.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(moves, .timeout = TEST_TIMEOUT_S);

/* Takes `reply`. Returns how many actors were moved. */
static json_int_t assert_moved(json_t *reply)
{
    g_autofree char *text = json_dumps(reply, 0);
    cr_assert_str_eq(json_string_value(json_object_get(reply, "code")), "ok", "%s", text);
    json_int_t moved = json_count(json_object_get(reply, "moves"), "moved");
    json_decref(reply);
    return moved;
}

static json_int_t field_of_room(stage_t *stage, const char *room, const char *field)
{
    g_autoptr(json_t) state = inspect_room(stage, room);
    return json_count(state, field);
}

static void assert_sound(stage_t *stage)
{
    audit_report_free(stage_audit(stage));
}

Test(moves, players_in_a_room_that_moves_notice_nothing)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *sleeper = puppet_create(stage, "Cy");
    puppet_do(sleeper, "get ruby");
    puppet_do(sleeper, "quit");
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get 3 coins");
    g_autofree char *before = g_strdup(puppet_do(ada, "look"));
    json_int_t seed = field_of_room(stage, "hall", "seed");
    puppet_read(bo);

    cr_assert_eq(assert_moved(stage_admin(stage, "move room hall 1")), 1);
    stage_advance(stage, 120000);
    cr_assert_eq(field_of_room(stage, "hall", "shard"), 1);
    cr_assert_eq(field_of_room(stage, "hall", "seed"), seed);
    cr_assert_str_eq(puppet_do(ada, "look"), before);
    puppet_do(ada, "say still here");
    cr_assert_str_eq(puppet_read(bo), "Ada says, \"still here\"\n");
    assert_contains(puppet_do(puppet_connect(stage, "Cy"), "i"), "a red ruby");

    assert_sound(stage);
    cr_assert_eq(field_of_room(stage, "hall", "shard"), 1);
    cr_assert_eq(field_of_room(stage, "yard", "shard"), 0);
}

Test(moves, no_command_or_event_is_lost_doubled_or_delayed_at_any_step)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    puppet_t *cy = puppet_create(stage, "Cy");
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int steps = 0; steps < 90; steps++) {
        puppet_read(bo);
        unsigned replies = ada->replies + cy->replies;
        stage_begin_admin(stage, "move room hall %d", (steps + 1) % 2);
        for (int i = 0; i < steps; i++) {
            stage_step(stage);
        }
        puppet_type(ada, "get 1 coin");
        puppet_type(ada, "say %d", steps);
        puppet_type(ada, "drop coin");
        puppet_type(cy, "down");
        puppet_type(cy, "up");
        stage_settle(stage);
        cr_assert_eq(ada->replies + cy->replies, replies + 5, "after %d steps", steps);
        cr_assert_eq(assert_moved(stage_await_admin(stage)), 1);

        g_autoptr(GString) heard = g_string_new(puppet_read(bo));
        cr_assert_eq(g_string_replace(heard, "Cy leaves down.\n", "", 0), 1);
        cr_assert_eq(g_string_replace(heard, "Cy arrives from below.\n", "", 0), 1);
        g_autofree char *expected = g_strdup_printf(
            "Ada gets a gold coin.\nAda says, \"%d\"\nAda drops a gold coin.\n", steps);
        cr_assert_str_eq(heard->str, expected);
    }
    assert_sound(stage);
}

Test(moves, a_crash_at_any_step_leaves_one_owner)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_do(puppet_create(stage, "Ada"), "get ruby");
    int moves_made = 0;
    for (int steps = 0; steps < 70; steps++) {
        puppet_t *ada = puppet_connect(stage, "Ada");
        assert_contains(puppet_do(ada, "i"), "a red ruby");
        json_int_t shard = field_of_room(stage, "hall", "shard");
        stage_begin_admin(stage, "move room hall %d", (int)(1 - shard));
        for (int i = 0; i < steps; i++) {
            stage_step(stage);
        }
        g_autoptr(audit_report_t) audit = stage_audit(stage);
        cr_assert_eq(audit->items, 14);
        moves_made += field_of_room(stage, "hall", "shard") != shard;
        cr_assert_eq(stage_stat(stage, "workers", "leaving"), 0);
    }
    cr_assert(moves_made > 0 && moves_made < 70);
}

Test(moves, unsent_mail_and_the_record_of_mail_go_with_the_room)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(bo, "down");
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL_ACK, FATE_DROP);
    puppet_do(bo, "up");
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_DROP);
    puppet_type(ada, "east");
    stage_settle(stage);
    assert_moved(stage_admin(stage, "move room hall 1"));

    stage_release(stage);
    assert_contains(puppet_await(ada, 2), "The Yard\n");
    stage_advance(stage, 10000);
    cr_assert_eq(stage_stat(stage, "workers", "mail_pending"), 0);
    assert_sound(stage);
}

Test(moves, a_room_can_come_back_before_its_departure_is_confirmed)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_RELOCATED, FATE_HOLD);
    assert_moved(stage_admin(stage, "move room hall 1"));
    puppet_do(ada, "get ruby");
    puppet_do(ada, "junk ruby");
    stage_advance(stage, 3000);
    assert_moved(stage_admin(stage, "move room hall 0"));
    stage_release(stage);
    assert_lacks(puppet_do(ada, "look"), "ruby");
    assert_sound(stage);
    assert_lacks(puppet_connect(stage, "Ada")->read, "ruby");
}

static fate_t hold_a_first_relocation(const Warren__Envelope *envelope, void *count)
{
    bool is_relocation = envelope->body_case == WARREN__ENVELOPE__BODY_RELOCATION;
    return is_relocation && (*(int *)count)++ == 0 ? FATE_HOLD : FATE_DELIVER;
}

Test(moves, a_late_copy_of_a_room_is_not_taken_in_again)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    int relocations = 0;
    stage_filter(stage, hold_a_first_relocation, &relocations);
    assert_moved(stage_admin(stage, "move room hall 1"));
    puppet_do(ada, "get ruby");
    puppet_do(ada, "down");
    assert_moved(stage_admin(stage, "move room hall 0"));
    stage_advance(stage, 120000);
    stage_release(stage);
    cr_assert_eq(field_of_room(stage, "hall", "shard"), 0);
    assert_sound(stage);
}

Test(moves, a_zone_goes_whole_and_new_rooms_follow_it)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    cr_assert_eq(assert_moved(stage_admin(stage, "move zone house 1")), 3);
    cr_assert_eq(assert_moved(stage_admin(stage, "move zone house 1")), 0);
    g_autofree char *world = isle_with("rooms:\n", "rooms:\n- {id: shed, zone: house}\n");
    stage_crash(stage, world);
    cr_assert_eq(field_of_room(stage, "attic", "shard"), 1);
    cr_assert_eq(field_of_room(stage, "shed", "shard"), 1);
}

Test(moves, drain_takes_rooms_and_accounts_and_rebalance_leaves_it_empty)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *players[8];
    for (size_t i = 0; i < G_N_ELEMENTS(players); i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        players[i] = puppet_create(stage, name);
    }
    cr_assert_eq(assert_moved(stage_admin(stage, "drain 0")), 3 + 128);
    cr_assert_eq(assert_moved(stage_admin(stage, "rebalance")), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(players); i++) {
        assert_contains(puppet_do(players[i], "tell p0 hello"), "You tell p0");
        cr_assert_eq(puppet_resume(players[i])->code, WARREN__CODE__OK);
    }
    g_autoptr(json_t) refusal = stage_admin(stage, "drain 1");
    assert_contains(json_string_value(json_object_get(refusal, "message")), "No other shard");
    assert_sound(stage);
}

Test(moves, rebalance_goes_by_measured_load)
{
    g_autoptr(stage_t) stage =
        stage_new("zones: [{id: a, shard: 0}, {id: b, shard: 0}, {id: c, shard: 1}]\n"
                  "rooms:\n"
                  "- {id: a1, zone: a, exits: [{direction: up, to: b1}]}\n"
                  "- {id: b1, zone: b}\n"
                  "- {id: c1, zone: c}\n"
                  "- {id: c2, zone: c}\n");
    cr_assert_eq(assert_moved(stage_admin(stage, "rebalance")), 0);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_do(bo, "up");
    for (int i = 0; i < 50; i++) {
        puppet_do(ada, "say busy");
        puppet_do(bo, "say busy");
    }
    cr_assert_eq(assert_moved(stage_admin(stage, "rebalance")), 1);
    cr_assert_neq(field_of_room(stage, "a1", "shard"), field_of_room(stage, "b1", "shard"));
    cr_assert_eq(assert_moved(stage_admin(stage, "rebalance")), 0);
}

Test(moves, say_why_they_cannot_be_made)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    const char *const cases[][2] = {{"move room moon 1", "no room moon"},
                                    {"move zone sky 1", "no zone sky"},
                                    {"move room hall 7", "Shard 7 is not running"},
                                    {"drain 4000000000", "is not running"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) reply = stage_admin(stage, "%s", cases[i][0]);
        assert_contains(json_string_value(json_object_get(reply, "message")), cases[i][1]);
    }
}
