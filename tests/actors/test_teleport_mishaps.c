/* Each mishap, in each of the eight phases of a teleport from the hall to the tower. */
#include "tests/actors/booths.h"
#include "tests/support/suite.h"

enum {
    SOON_MS = 8000 /* Well short of the lease. */
};

static const char *const PHASES[] = {"resolving", "approach", "enter", "cross",
                                     "forward",   "arrival",  "exit",  "settle"};

typedef struct {
    stage_t *stage;
    puppet_t *ada;
    const char *phase;
    const char *room; /* Ada's, as the phase began. */
    bool has_crossed;
} scene_t;

TestSuite(teleport_mishaps, .timeout = TEST_TIMEOUT_S);

static void begin(scene_t *scene)
{
    if (strcmp(scene->phase, "resolving") == 0) {
        stage_doom(scene->stage, WARREN__ENVELOPE__BODY_PAD_ANSWER, FATE_HOLD);
    }
    assert_contains(puppet_do(scene->ada, "use red"), "You call on");
    booths_await_phase(scene->stage, "@ada", scene->phase);
    scene->has_crossed = booths_is_in(scene->stage, "@ada", "tower");
    scene->room = scene->has_crossed ? "tower" : "hall";
}

/* Ada can walk, and somebody else can go both ways. */
static void assert_all_is_well(scene_t *scene)
{
    stage_release(scene->stage);
    stage_advance(scene->stage, SOON_MS);
    g_autofree char *phase = booths_phase(scene->stage, "@ada");
    cr_assert_str_empty(phase, "still in %s after a mishap in %s", phase, scene->phase);
    booths_assert_free_to_walk(scene->ada);
    puppet_t *eve = puppet_create(scene->stage, "Eve");
    booths_ride(eve, "red", "tower");
    booths_ride(eve, "blue", "hall");
    audit_report_free(stage_audit(scene->stage));
}

static void in_each_phase(void (*mishap)(scene_t *scene))
{
    for (size_t i = 0; i < G_N_ELEMENTS(PHASES); i++) {
        g_autoptr(stage_t) stage = booths_new((booths_t){0});
        scene_t scene = {.stage = stage, .ada = puppet_create(stage, "Ada"), .phase = PHASES[i]};
        begin(&scene);
        mishap(&scene);
        assert_all_is_well(&scene);
    }
}

static void assert_ada_gets_there(const scene_t *scene)
{
    stage_release(scene->stage);
    booths_await_phase(scene->stage, "@ada", "");
    cr_assert(booths_is_in(scene->stage, "@ada", "tower"), "in %s:\n%s", scene->phase,
              puppet_read(scene->ada));
}

static void crash(scene_t *scene)
{
    stage_crash(scene->stage, NULL);
    g_autofree char *stored = booths_phase(scene->stage, "@ada");
    cr_assert_str_eq(stored, scene->phase);
    stage_release(scene->stage);
    scene->ada = puppet_connect(scene->stage, "Ada");
    assert_ada_gets_there(scene);
}

Test(teleport_mishaps, a_teleport_goes_on_after_a_crash)
{
    in_each_phase(crash);
}

static void crash_and_stay_away(scene_t *scene)
{
    stage_crash(scene->stage, NULL);
    stage_release(scene->stage);
    stage_advance(scene->stage, BOOTHS_LEASE_MS);
    puppet_t *bob = puppet_create(scene->stage, "Bob");
    booths_ride(bob, "red", "tower");
    puppet_do(bob, "up");
    scene->ada = puppet_connect(scene->stage, "Ada");
    cr_assert(booths_is_in(scene->stage, "@ada", scene->room));
}

Test(teleport_mishaps, the_lease_frees_the_pads_of_a_player_who_stays_away_after_a_crash)
{
    in_each_phase(crash_and_stay_away);
}

Test(teleport_mishaps, a_sleepers_pads_serve_the_next_player_at_the_first_try)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    begin(&(scene_t){.stage = stage, .ada = puppet_create(stage, "Ada"), .phase = "cross"});
    stage_crash(stage, NULL);
    booths_ride(puppet_create(stage, "Bob"), "red", "tower");
}

static void move_both_rooms(scene_t *scene)
{
    json_decref(stage_admin(scene->stage, "move room hall 1"));
    json_decref(stage_admin(scene->stage, "move room tower 0"));
    g_autoptr(json_t) tower = inspect_room(scene->stage, "tower");
    cr_assert_eq(json_count(tower, "shard"), 0);
    assert_ada_gets_there(scene);
}

Test(teleport_mishaps, a_teleport_goes_on_while_its_rooms_move)
{
    in_each_phase(move_both_rooms);
}

static void disconnect(scene_t *scene)
{
    puppet_drop(scene->ada);
    stage_settle(scene->stage);
    g_autofree char *phase = booths_phase(scene->stage, "@ada");
    cr_assert_str_empty(phase);
    scene->ada = puppet_connect(scene->stage, "Ada");
    cr_assert(booths_is_in(scene->stage, "@ada", scene->room));
}

Test(teleport_mishaps, a_disconnect_frees_the_pads_at_once)
{
    in_each_phase(disconnect);
}

static void pick_up(scene_t *scene, const char *booth, const char *room)
{
    puppet_t *bob = puppet_create(scene->stage, "Bob");
    booths_send(bob, room);
    const char *read = puppet_do(bob, "pickup %s", booth);
    cr_assert_eq(bob->code, WARREN__CODE__OK, "in %s: %s", scene->phase, read);
    stage_release(scene->stage);
    stage_advance(scene->stage, SOON_MS);
    if (!scene->has_crossed || strcmp(room, "tower") == 0) {
        bool is_near = strcmp(room, scene->room) == 0;
        assert_contains(puppet_read(scene->ada),
                        is_near ? "The pad has been moved" : "The other pad has been picked up");
    }
    puppet_do(bob, "place %s at 4 0 facing west", booth);
    if (bob->code != WARREN__CODE__OK) {
        booths_assert_free_to_walk(scene->ada);
        puppet_do(bob, "place %s at 4 0 facing west", booth);
    }
    cr_assert_eq(bob->code, WARREN__CODE__OK);
}

static void pick_up_red(scene_t *scene)
{
    pick_up(scene, "red", "hall");
}

static void pick_up_blue(scene_t *scene)
{
    pick_up(scene, "blue", "tower");
}

Test(teleport_mishaps, the_near_pad_can_be_picked_up)
{
    in_each_phase(pick_up_red);
}

Test(teleport_mishaps, the_far_pad_can_be_picked_up)
{
    in_each_phase(pick_up_blue);
}

static void move_the_pad(scene_t *scene)
{
    puppet_do(scene->ada, "move %s to 4 2 facing west", scene->has_crossed ? "blue" : "red");
    cr_assert_eq(scene->ada->code, WARREN__CODE__OK, "in %s: %s", scene->phase, scene->ada->read);
    assert_contains(scene->ada->read, "The pad has been moved");
}

Test(teleport_mishaps, the_pad_in_use_can_be_moved)
{
    in_each_phase(move_the_pad);
}

static void be_sent_away(scene_t *scene)
{
    booths_send(scene->ada, "den");
    cr_assert(booths_is_in(scene->stage, "@ada", "den"));
}

Test(teleport_mishaps, an_operator_can_send_the_player_elsewhere)
{
    in_each_phase(be_sent_away);
}

static void take_an_exit(scene_t *scene)
{
    assert_contains(puppet_do(scene->ada, "south"), scene->has_crossed ? "The Hall" : "The Den");
}

Test(teleport_mishaps, the_player_can_take_an_exit)
{
    in_each_phase(take_an_exit);
}

static void walk_off(scene_t *scene)
{
    puppet_do(scene->ada, "walk 0 3");
    bool is_free = scene->phase == PHASES[0] || scene->phase == PHASES[1];
    cr_assert_eq(scene->ada->code == WARREN__CODE__OK, is_free, "in %s", scene->phase);
    if (is_free) {
        pit_await(scene->ada, "You turn away from the pad");
    } else {
        assert_ada_gets_there(scene);
    }
}

Test(teleport_mishaps, the_player_can_walk_off_until_they_step_in)
{
    in_each_phase(walk_off);
}

static void fight(scene_t *scene)
{
    json_decref(stage_admin(scene->stage, "spawn now %s-moth", scene->room));
    puppet_do(scene->ada, "kill moth");
    pit_await(scene->ada, scene->has_crossed ? "a moth" : "before you can teleport.");
    booths_await_phase(scene->stage, "@ada", "");
    cr_assert(booths_is_in(scene->stage, "@ada", scene->room));
    booths_assert_free_to_walk(scene->ada);
    booths_send(scene->ada, "den");
}

Test(teleport_mishaps, a_fight_ends_a_teleport_that_has_yet_to_cross)
{
    in_each_phase(fight);
}

static void die(scene_t *scene)
{
    json_decref(stage_admin(scene->stage, "spawn now %s-ogre", scene->room));
    puppet_read(scene->ada);
    puppet_type(scene->ada, "kill ogre");
    const char *read = pit_await(scene->ada, "The Den");
    assert_lacks(read, "before you can teleport");
    assert_lacks(read, "You step");
    json_decref(stage_admin(scene->stage, "flag room %s safe on", scene->room));
}

Test(teleport_mishaps, a_death_frees_the_pads)
{
    in_each_phase(die);
}

static fate_t lose_some_and_double_the_rest(const Warren__Envelope *envelope, void *context)
{
    unsigned *counts = context;
    if (!g_str_has_prefix(envelope->from, "room:") || !g_str_has_prefix(envelope->to, "room:")) {
        return FATE_DELIVER;
    }
    return counts[envelope->body_case]++ % 3 == 0 ? FATE_DROP : FATE_DOUBLE;
}

Test(teleport_mishaps, lost_and_doubled_envelopes_only_slow_a_teleport)
{
    unsigned counts[WARREN__ENVELOPE__BODY_PAD_ANSWER + 1] = {0};
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    scene_t scene = {.stage = stage, .ada = puppet_create(stage, "Ada"), .phase = "any"};
    stage_filter(stage, lose_some_and_double_the_rest, counts);
    for (int trip = 0; trip < 2; trip++) {
        puppet_do(scene.ada, "use booth");
        pit_await(scene.ada, "You step out of");
        stage_advance(stage, SOON_MS);
    }
    cr_assert(booths_is_in(stage, "@ada", "hall"));
    assert_all_is_well(&scene);
}

Test(teleport_mishaps, a_call_that_comes_after_its_teleport_holds_no_pad)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    scene_t scene = {.stage = stage, .ada = puppet_create(stage, "Ada"), .phase = "resolving"};
    stage_doom(stage, WARREN__ENVELOPE__BODY_PAD_CALL, FATE_HOLD);
    puppet_do(scene.ada, "use red");
    pit_await(scene.ada, "cannot be reached");
    assert_all_is_well(&scene);
}
