#include "actors/actor.h"
#include "actors/grid/walk.h"
#include "tests/actors/plaza.h"
#include "tests/support/pit.h"
#include "tests/support/suite.h"

enum {
    CROWD = 50,
    QUIET_MS = 10000,
};

static const char CORRIDOR[] = "0000000000";
static const char SQUARE[] = "00000/00000/00000/00000/00000";

TestSuite(walking, .timeout = TEST_TIMEOUT_S);

Test(walking, replies_at_the_start_and_tells_bystanders_only_of_the_end)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = CORRIDOR});
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_read(bo);
    cr_assert_str_eq(puppet_do(ada, "walk to 4,0"), "You start walking.\n");
    plaza_assert_at(ada, 0, 0);
    stage_advance(stage, QUIET_MS);
    cr_assert_str_eq(puppet_read(ada), "You reach 4,0.\n");
    cr_assert_str_eq(puppet_read(bo), "Ada reaches 4,0.\n");
    cr_assert_str_eq(puppet_do(bo, "look"), "The Plaza\nExits: north\n"
                                            "You are at 0,0, facing north.\n"
                                            "Ada is here, at 4,0.\n");
    play_refused(bo, "walk 4 0", "That tile is taken by Ada.");
    cr_assert_str_eq(puppet_do(ada, "walk 4 0"), "You are there already.\n");
    play_refused(ada, "walk", "Try: walk X Y");
}

Test(walking, marks_only_the_reply_that_begins_a_walk)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = CORRIDOR});
    puppet_t *ada = puppet_create(stage, "Ada");
    g_autoptr(json_t) staying = play_for_reply(ada, "walk 0 0");
    cr_assert_null(json_object_get(staying, "walking"));
    g_autoptr(json_t) going = play_for_reply(ada, "walk 4 0");
    cr_assert(json_is_true(json_object_get(going, "walking")));
}

Test(walking, takes_one_step_a_tick_however_many_commands_come)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = CORRIDOR});
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int i = 0; i < 3 * PLAZA_TICK_MS / 10; i++) {
        puppet_do(ada, "walk 9 0");
        stage_advance(stage, 10);
    }
    plaza_assert_at(ada, 3, 0);
    cr_assert_str_eq(puppet_do(ada, "stop"), "You stop at 3,0.\n");
    stage_advance(stage, QUIET_MS);
    plaza_assert_at(ada, 3, 0);
    play_refused(ada, "stop", "You are not walking.");
}

Test(walking, sends_one_motion_event_a_tick_for_all_walkers)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = SQUARE});
    puppet_do(puppet_create(stage, "Ada"), "walk 4 0");
    puppet_do(puppet_create(stage, "Bo"), "walk 0 4");
    puppet_do(puppet_create(stage, "Cy"), "walk 4 4");
    plaza_watch_t watch = {0};
    plaza_watch(stage, &watch);
    stage_advance(stage, QUIET_MS);
    stage_filter(stage, NULL, NULL);
    cr_assert_eq(watch.motions, 4);
    cr_assert_eq(watch.moves, 12);
}

static bool is_reachable(const void *routes G_GNUC_UNUSED, const char *address G_GNUC_UNUSED)
{
    return true;
}

static entity_t *admit_player(room_t *room, step_t *step)
{
    Warren__Entity *record = step_new(step, &warren__entity__descriptor);
    record->id = "@ada";
    record->name = "Ada";
    record->kind = WARREN__KIND__PLAYER;
    record->quantity = 1;
    record->state = step_new(step, &warren__entity_state__descriptor);
    record->state->player = step_new(step, &warren__player_state__descriptor);
    entity_t *player = room_adopt(room, record, step);
    room_set_presence(room, player, (presence_t){.gateway = g_intern_string("gateway:1")});
    return player;
}

/* Wakes the room once, and then whenever it asks, for ten ticks' time. Returns how often it asks.
 */
static unsigned count_wakes(room_t *room, step_t *step)
{
    int64_t until_ms = step->now_ms + (int64_t)10 * PLAZA_TICK_MS;
    unsigned wakes = 0;
    for (room_kind.wake(room, step); room_kind.deadline_ms(room) <= until_ms; wakes++) {
        cr_assert_gt(room_kind.deadline_ms(room), step->now_ms);
        step->now_ms = room_kind.deadline_ms(room);
        room_kind.wake(room, step);
    }
    return wakes;
}

Test(walking, leaves_an_idle_room_without_ticks)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = "00000/00000", .objects = "{template: chair, at: [4, 1]}"});
    Warren__Commons commons = WARREN__COMMONS__INIT;
    setting_t setting = {
        .world = stage_world(stage), .commons = &commons, .can_reach = is_reachable};
    step_t step;
    step_init(&step, &setting);
    step.self = "room:plaza";
    step.now_ms = stage_now_ms(stage);
    room_t *room = room_kind.load(&setting, step.self, &(Warren__Rows)WARREN__ROWS__INIT);
    entity_t *ada = admit_player(room, &step);

    cr_assert_eq(count_wakes(room, &step), 0);
    goal_t goal = {area_of_tile((tile_t){4, 0}), REACH_ON};
    cr_assert_null(walk_start(room, ada, goal, NULL, &step));
    cr_assert_eq(count_wakes(room, &step), 4);
    cr_assert_eq(entity_spot(ada)->x, 4);
    cr_assert_eq(count_wakes(room, &step), 0);
    room_kind.free(room);
    step_destroy(&step);
}

Test(walking, goes_round_somebody_who_steps_in_the_way)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = "000000/000000"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    plaza_go(bo, 3, 1);
    puppet_do(ada, "walk 5 0");
    puppet_do(bo, "walk 3 0");
    stage_advance(stage, 5 * PLAZA_TICK_MS);
    assert_contains(puppet_read(ada), "Bo reaches 3,0.\nYou reach 5,0.\n");
}

Test(walking, lets_two_pass_where_there_is_room_and_stops_both_where_not)
{
    const char *const floors[] = {"0000000/0000000", "0000000"};
    const char *const endings[] = {"You reach", "the way is blocked."};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = floors[i], .entry = "3, 0"});
        puppet_t *ada = puppet_create(stage, "Ada");
        puppet_t *bo = puppet_create(stage, "Bo");
        plaza_go(ada, 0, 0);
        plaza_go(bo, 4, 0);
        puppet_do(ada, "walk 2 0");
        puppet_do(bo, "walk 1 0");
        stage_advance(stage, QUIET_MS);
        assert_contains(puppet_read(ada), endings[i]);
        assert_contains(puppet_read(bo), endings[i]);
    }
}

Test(walking, gives_a_tile_that_two_want_to_one)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = SQUARE});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_do(ada, "walk 1 1");
    puppet_do(bo, "walk 1 1");
    stage_advance(stage, QUIET_MS);
    cr_assert_str_eq(puppet_read(bo), "Ada reaches 1,1.\nYou stop at 0,0: the way is blocked.\n");
}

Test(walking, shares_the_entry_so_that_a_crowd_can_come_and_go)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = "xx0/000/0xx", .entry = "1, 1"});
    puppet_t *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("P%zu", i);
        crowd[i] = puppet_create(stage, name);
        assert_contains(puppet_do(crowd[i], "north"), "The Lane");
        assert_contains(puppet_do(crowd[i], "south"), "You are at 1,1,");
    }
    plaza_go(crowd[0], 0, 2);
    cr_assert_eq(plaza_go(crowd[0], 2, 0), 2);
    cr_assert_eq(plaza_go(crowd[0], 1, 1), 1);
    plaza_go(crowd[1], 2, 0);
    for (size_t i = 0; i < CROWD; i++) {
        assert_contains(puppet_do(crowd[i], "north"), "The Lane");
    }
}

Test(walking, goes_to_the_nearest_thing_of_a_name_that_it_can_get_to)
{
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = "0x00000/0xxxxxx/0000000/0000000",
                  .objects = "{template: crate, at: [6, 3]}, {template: crate, at: [2, 0]},"
                             "{template: crate, at: [3, 3]}",
                  .spawns = "{creature: rat, at: [6, 2]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    plaza_walk(ada, "walk to crate", "You reach 2,3.");
    play_refused(ada, "walk to 2.crate", "There is no way to get there.");
    plaza_walk(ada, "walk to rat", "You reach 5,2.");
    play_refused(ada, "walk to moon", "You do not see that here.");
    plaza_walk(puppet_create(stage, "Bo"), "walk to ada", "You reach 4,2.");
}

Test(walking, ends_sitting_on_a_seat_and_lying_on_a_bed)
{
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = SQUARE,
                  .objects = "{template: sofa, at: [2, 0], facing: south},"
                             "{template: bed, at: [0, 4]}, {template: crate, at: [4, 4]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *cy = puppet_create(stage, "Cy");
    plaza_walk(ada, "sit on sofa", "You sit down at 2,0.");
    assert_contains(puppet_do(ada, "look"), "You are sitting at 2,0, facing south.");
    plaza_walk(bo, "sit sofa", "You sit down at 3,0.");
    play_refused(cy, "sit on sofa", "There is no room on a sofa.");
    play_refused(cy, "sit on crate", "You cannot sit on a crate.");
    plaza_walk(cy, "lie down on bed", "You lie down at 0,4.");
    play_refused(ada, "face east", "Try 'stand' first.");
    plaza_walk(ada, "stand", "You reach 2,1.");
}

Test(walking, gets_up_one_who_sat_on_the_floor)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = SQUARE});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "stand", "You are standing already.");
    cr_assert_str_eq(puppet_do(ada, "sit down"), "You sit down at 0,0.\n");
    cr_assert_str_eq(puppet_do(ada, "lie"), "You lie down at 0,0.\n");
    cr_assert_str_eq(puppet_do(ada, "turn se"), "You face southeast.\n");
    assert_contains(puppet_do(ada, "look"), "You are lying at 0,0, facing southeast.");
    cr_assert_str_eq(puppet_do(ada, "stand up"), "You stand up at 0,0.\n");
    cr_assert_str_eq(puppet_do(ada, "face 0 3"), "You face south.\n");
    play_refused(ada, "face up", "Try: face north");
    puppet_do(ada, "sit");
    plaza_go(ada, 1, 0);
}

Test(walking, and_its_kin_explain_themselves_without_a_floor)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const commands[] = {"walk 1 1", "walk to key", "map",   "sit",
                                    "lie",      "stand",       "face n"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        play_refused(ada, commands[i], "everything here is within reach");
    }
}

Test(walking, is_barred_to_the_pinned_and_the_staggered)
{
    const char *const spawns[] = {"{creature: spider, at: [1, 1]}", "{creature: ram, at: [1, 1]}"};
    const char *const reasons[] = {"You are pinned", "You are staggered"};
    for (size_t i = 0; i < G_N_ELEMENTS(spawns); i++) {
        g_autoptr(stage_t) stage =
            plaza_new((plaza_t){.floor = SQUARE, .spawns = spawns[i], .grid = "tick: 10s"});
        puppet_t *ada = puppet_create(stage, "Ada");
        puppet_do(ada, "walk 4 4");
        puppet_do(ada, "attack %s", i == 0 ? "spider" : "ram");
        pit_await(ada, "You stop at ");
        play_refused(ada, "walk 4 4", reasons[i]);
    }
}

Test(walking, goes_on_across_a_room_move)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = CORRIDOR});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "walk 9 0");
    stage_advance(stage, 2 * PLAZA_TICK_MS);
    g_autoptr(json_t) moved = stage_admin(stage, "move room plaza 1");
    cr_assert_null(json_object_get(moved, "error"));
    assert_lacks(puppet_read(ada), "You reach");
    stage_advance(stage, 7 * PLAZA_TICK_MS);
    assert_contains(puppet_read(ada), "You reach 9,0.");
}

Test(walking, leaves_nobody_stuck_after_a_crash)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = CORRIDOR});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "walk 9 0");
    stage_advance(stage, 2 * PLAZA_TICK_MS);
    puppet_do(ada, "drop key");
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    stage_advance(stage, QUIET_MS);
    plaza_assert_at(ada, 2, 0);
    cr_assert_eq(plaza_go(ada, 9, 0), 7);
}
