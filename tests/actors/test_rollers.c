#include "actors/objects/behavior.h"
#include "actors/objects/laying.h"
#include "tests/actors/parlour.h"
#include "tests/support/inspect.h"
#include "tests/support/pit.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#define ROLLER(x, y, way) "{template: roller, at: [" #x ", " #y "], facing: " #way "}, "
#define PIECE(id, template, x, y) "{id: " #id ", template: " #template ", at: [" #x ", " #y "]}, "

#define BELT ROLLER(1, 1, east) ROLLER(2, 1, east) ROLLER(3, 1, east)
#define RING ROLLER(1, 1, east) ROLLER(2, 1, south) ROLLER(2, 2, west) ROLLER(1, 2, north)

enum {
    MINUTE_MS = 60000,
    LONG_ENOUGH_MS = 5 * CYCLE_MS,
};

TestSuite(rollers, .timeout = TEST_TIMEOUT_S);

static void assert_still(parlour_t *parlour)
{
    unsigned before = parlour->motions;
    stage_advance(parlour->stage, LONG_ENOUGH_MS);
    cr_assert_eq(parlour->motions, before);
}

/* The rollers are still until Ada is there. */
static void board(parlour_t *parlour, int x, int y)
{
    puppet_do(parlour->ada, "rollers off");
    parlour_walk(parlour->ada, x, y);
    puppet_do(parlour->ada, "rollers 4");
}

static unsigned count_motions(parlour_t *parlour, int64_t ms)
{
    unsigned before = parlour->motions;
    stage_advance(parlour->stage, ms);
    return parlour->motions - before;
}

Test(rollers, a_stack_goes_one_tile_a_cycle_in_one_batch_and_drops_off_the_end)
{
    g_autoptr(parlour_t) parlour = parlour_with(BELT PIECE(low, box, 1, 1) PIECE(high, die, 1, 1));
    parlour_await_motion(parlour);
    cr_assert_eq(parlour->last_moves, 2);
    assert_place(parlour, "low", "2,1,2");
    assert_place(parlour, "high", "2,1,4");
    cr_assert_eq(count_motions(parlour, CYCLE_MS), 1);
    assert_place(parlour, "low", "3,1,2");
    cr_assert_eq(count_motions(parlour, CYCLE_MS), 1);
    assert_place(parlour, "low", "4,1,0");
    assert_place(parlour, "high", "4,1,2");
    assert_still(parlour);
}

Test(rollers, what_is_beneath_a_roller_stays)
{
    g_autoptr(parlour_t) parlour =
        parlour_with(PIECE(base, box, 1, 1) ROLLER(1, 1, east) PIECE(top, die, 1, 1));
    parlour_await_motion(parlour);
    assert_place(parlour, "base", "1,1,0");
    assert_place(parlour, "top", "2,1,0");
}

Test(rollers, a_long_piece_moves_once_a_cycle_with_all_that_is_on_either_end)
{
    g_autoptr(parlour_t) parlour =
        parlour_with(BELT PIECE(long, plank, 1, 1) PIECE(end, die, 2, 1));
    static const char *const places[][2] = {
        {"2,1,2", "3,1,3"}, {"3,1,2", "4,1,3"}, {"4,1,0", "5,1,1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        parlour_await_motion(parlour);
        cr_assert_eq(parlour->last_moves, 2);
        assert_place(parlour, "long", places[i][0]);
        assert_place(parlour, "end", places[i][1]);
    }
    assert_still(parlour);
}

Test(rollers, a_long_piece_stops_if_any_of_its_tiles_is_barred)
{
    g_autoptr(parlour_t) parlour = parlour_with(ROLLER(1, 1, south) PIECE(long, plank, 1, 1) PIECE(
        bar, step, 2, 2) ROLLER(6, 3, east) PIECE(edge, plank, 6, 3));
    assert_still(parlour);
    assert_place(parlour, "long", "1,1,2");
    assert_place(parlour, "edge", "6,3,2");
}

Test(rollers, a_full_ring_turns_as_one)
{
    g_autoptr(parlour_t) parlour = parlour_with(RING PIECE(a, box, 1, 1) PIECE(b, box, 2, 1)
                                                    PIECE(c, box, 2, 2) PIECE(d, box, 1, 2));
    static const char *const round[] = {"1,1,2", "2,1,2", "2,2,2", "1,2,2"};
    static const char *const boxes[] = {"a", "b", "c", "d"};
    for (size_t turn = 1; turn <= G_N_ELEMENTS(round); turn++) {
        parlour_await_motion(parlour);
        for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++) {
            assert_place(parlour, boxes[i], round[(i + turn) % G_N_ELEMENTS(round)]);
        }
    }
}

Test(rollers, a_jam_holds_up_all_behind_it)
{
    g_autoptr(parlour_t) parlour = parlour_with(BELT PIECE(wall, step, 4, 1) PIECE(a, die, 1, 1)
                                                    PIECE(b, die, 2, 1) PIECE(c, die, 3, 1));
    assert_still(parlour);
    puppet_do(parlour->ada, "move step 6 4");
    parlour_await_motion(parlour);
    cr_assert_eq(parlour->last_moves, 3);
}

Test(rollers, two_loads_never_take_one_tile_or_pass_through_each_other)
{
    g_autoptr(parlour_t) parlour = parlour_with(
        ROLLER(1, 1, east) ROLLER(3, 1, west) PIECE(a, chair, 1, 1) PIECE(b, chair, 3, 1)
            ROLLER(1, 3, east) ROLLER(2, 3, west) PIECE(c, box, 1, 3) PIECE(d, box, 2, 3));
    parlour_await_motion(parlour);
    cr_assert_eq(parlour->last_moves, 1);
    assert_still(parlour);
    assert_place(parlour, "a", "2,1,0");
    assert_place(parlour, "b", "3,1,2");
    assert_place(parlour, "c", "1,3,2");
}

Test(rollers, things_go_only_onto_what_supports_them_and_is_no_higher)
{
    g_autoptr(parlour_t) parlour =
        parlour_with(ROLLER(1, 1, east) PIECE(a, die, 1, 1) PIECE(level, box, 2, 1)
                         ROLLER(1, 2, east) PIECE(b, die, 1, 2) PIECE(higher, step, 2, 2)
                             ROLLER(1, 3, east) PIECE(c, die, 1, 3) PIECE(seat, chair, 2, 3));
    stage_advance(parlour->stage, LONG_ENOUGH_MS);
    assert_place(parlour, "a", "2,1,2");
    assert_place(parlour, "b", "1,2,2");
    assert_place(parlour, "c", "1,3,2");
}

Test(rollers, the_next_roller_must_be_level_and_empty_unless_the_rules_say_not)
{
    parlour_plan_t plan = {.objects = "{template: tall, at: [1, 0], facing: east}, " ROLLER(
                               2, 0, north) PIECE(a, die, 1, 0) PIECE(b, box, 2, 0)};
    g_autoptr(parlour_t) parlour = parlour_new(plan);
    assert_still(parlour);
    puppet_do(parlour->ada, "move box 4 4");
    assert_still(parlour);

    plan.furniture_rules = "rollers_push_onto_any: true";
    g_autoptr(parlour_t) lax = parlour_new(plan);
    parlour_await_motion(lax);
    assert_place(lax, "a", "2,0,4");
}

Test(rollers, nothing_leaves_the_floor_and_no_furniture_reaches_the_entry)
{
    g_autoptr(parlour_t) parlour = parlour_with(ROLLER(7, 4, east) PIECE(a, box, 7, 4) ROLLER(
        1, 0, west) PIECE(b, box, 1, 0) ROLLER(3, 0, north) ROLLER(0, 1, north));
    board(parlour, 3, 0);
    assert_still(parlour);
    board(parlour, 0, 1);
    pit_await(parlour->ada, "A roller sets you down at 0,0.");
    assert_place(parlour, "b", "1,0,2");
}

Test(rollers, nothing_is_rolled_onto_somebody)
{
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){
        .objects = ROLLER(1, 1, east) PIECE(a, box, 1, 1), .furniture_rules = "roller_speed: -1"});
    board(parlour, 2, 1);
    assert_still(parlour);
    parlour_walk(parlour->ada, 4, 4);
    stage_advance(parlour->stage, CYCLE_MS);
    assert_place(parlour, "a", "2,1,0");
}

Test(rollers, a_rider_is_told_of_the_start_and_the_end_of_a_ride_only)
{
    g_autoptr(parlour_t) parlour = parlour_with(BELT PIECE(seat, chair, 4, 1));
    board(parlour, 1, 1);
    cr_assert_str_eq(play_wait(parlour->ada, LONG_ENOUGH_MS),
                     "A roller carries you east.\nA roller sets you down at 4,1.\n");
    assert_contains(puppet_do(parlour->ada, "look"), "You are sitting at 4,1");
}

Test(rollers, a_rider_goes_with_the_seat_and_the_loose_things_beneath_them)
{
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){
        .objects = BELT PIECE(seat, chair, 1, 1), .furniture_rules = "roller_speed: -1"});
    board(parlour, 1, 1);
    puppet_do(parlour->ada, "drop coin");
    parlour_await_motion(parlour);
    cr_assert_eq(parlour->last_moves, 3);
    assert_place(parlour, "@ada", "2,1,4");
    stage_advance(parlour->stage, LONG_ENOUGH_MS);
    assert_place(parlour, "@ada", "4,1,2");
    g_auto(GStrv) coins = inspect_ids(parlour->stage, "parlour", "coin");
    assert_place(parlour, coins[0], "4,1,2");
}

Test(rollers, a_rider_passes_an_open_gate_and_not_a_closed_one)
{
    g_autoptr(parlour_t) parlour = parlour_with(ROLLER(1, 1, east) PIECE(gate, gate, 2, 1));
    board(parlour, 1, 1);
    assert_still(parlour);
    puppet_do(parlour->ada, "open gate");
    pit_await(parlour->ada, "A roller sets you down at 2,1.");
}

Test(rollers, one_who_is_walking_is_not_carried)
{
    g_autoptr(parlour_t) parlour = parlour_new(
        (parlour_plan_t){.objects = ROLLER(1, 0, west) ROLLER(2, 0, west) ROLLER(3, 0, west),
                         .floor = "00000",
                         .furniture_rules = "roller_speed: 0"});
    assert_lacks(parlour_walk(parlour->ada, 4, 0), "roller");
    cr_assert_eq(parlour->motions, 4);
}

Test(rollers, riders_follow_each_other_round_a_ring_without_a_flood)
{
    g_autoptr(parlour_t) parlour = parlour_with(RING);
    puppet_do(parlour->ada, "rollers off");
    parlour_walk(puppet_create(parlour->stage, "Bob"), 2, 1);
    puppet_read(parlour->ada);
    board(parlour, 1, 1);
    parlour_await_motion(parlour);
    cr_assert_eq(parlour->last_moves, 2);
    cr_assert_str_eq(play_wait(parlour->ada, 8 * CYCLE_MS), "A roller carries you east.\n");
    assert_place(parlour, "@ada", "2,1,2");
    assert_place(parlour, "@bob", "2,2,2");
}

Test(rollers, furniture_feels_a_riders_step_after_the_delay)
{
    g_autoptr(parlour_t) parlour =
        parlour_new((parlour_plan_t){.objects = ROLLER(1, 0, east) PIECE(plate, plate, 2, 0),
                                     .furniture_rules = "roller_step: 400ms, plate: 100ms"});
    board(parlour, 1, 0);
    parlour_await_motion(parlour);
    assert_lacks(play_wait(parlour->ada, TICK_MS), "sinks");
    assert_contains(play_wait(parlour->ada, TICK_MS), "A plate sinks under you.");
}

Test(rollers, a_die_is_carried_while_it_rolls)
{
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){
        .objects = BELT PIECE(die, die, 1, 1), .furniture_rules = "roller_speed: 0, dice: 3s"});
    assert_contains(puppet_do(parlour->ada, "roll die"), "You roll a die.");
    stage_advance(parlour->stage, CYCLE_MS);
    assert_contains(puppet_do(parlour->ada, "look"), "at 4,1; rolling");
    pit_await(parlour->ada, "A die shows ");
}

Test(rollers, those_with_rights_set_the_speed_for_good)
{
    static const char *const wrong[] = {"21", "-2", "fast", "1 2"};
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){
        .objects = RING PIECE(a, box, 1, 1), .room = "owner: Ada, roller_speed: 20"});
    cr_assert_eq(count_motions(parlour, MINUTE_MS), 6);
    puppet_t *bob = puppet_create(parlour->stage, "Bob");
    assert_contains(puppet_do(bob, "rollers"), "at speed 20: a move every 10000 ms.");
    assert_contains(puppet_do(bob, "rollers 1"), "rights");
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_contains(puppet_do(parlour->ada, "rollers %s", wrong[i]), "from 0 to 20");
    }
    puppet_do(parlour->ada, "rollers 0");
    parlour_crash(parlour, NULL);
    cr_assert_eq(count_motions(parlour, LONG_ENOUGH_MS), LONG_ENOUGH_MS / TICK_MS);
    assert_contains(puppet_do(parlour->ada, "rollers off"), "You set the rollers off.");
    assert_still(parlour);
}

/* Whether the furniture of a new parlour asks for a tick. */
static bool wants_a_tick(const char *objects)
{
    g_autoptr(parlour_t) parlour = parlour_with(objects);
    setting_t setting = {.world = stage_world(parlour->stage)};
    step_t step;
    step_init(&step, &setting);
    step.now_ms = stage_now_ms(parlour->stage);
    Warren__Rows rows = WARREN__ROWS__INIT;
    room_t *room = room_load(setting.world, "parlour", &rows);
    laying_complete(room, &step);
    room->plan.made_at_ms = step.now_ms;
    bool wants = behaviors_cycle_at_ms(room) != STEP_NEVER;
    room_free(room);
    step_destroy(&step);
    return wants;
}

Test(rollers, a_room_does_not_tick_for_rollers_that_can_move_nothing)
{
    cr_assert(wants_a_tick(BELT PIECE(a, box, 3, 1)));
    cr_assert_not(wants_a_tick(BELT PIECE(plate, plate, 5, 1)));
    cr_assert_not(
        wants_a_tick(BELT PIECE(wall, step, 4, 1) PIECE(a, box, 3, 1) PIECE(b, box, 2, 1)));
}

Test(rollers, nothing_rolls_in_an_empty_room_and_it_unloads_as_it_was_last_seen)
{
    g_autoptr(parlour_t) parlour = parlour_with(BELT PIECE(a, box, 1, 1));
    parlour_await_motion(parlour);
    puppet_do(parlour->ada, "down");
    stage_advance(parlour->stage, 10 * (int64_t)MINUTE_MS);
    cr_assert_eq(stage_stat(parlour->stage, "workers", "rooms_loaded"), 1);
    puppet_do(parlour->ada, "up");
    assert_place(parlour, "a", "2,1,2");
    parlour_await_motion(parlour);
    assert_place(parlour, "a", "3,1,2");
}

Test(rollers, a_durable_step_saves_the_places_that_were_shown)
{
    g_autoptr(parlour_t) parlour = parlour_with(BELT PIECE(a, box, 1, 1));
    parlour_await_motion(parlour);
    puppet_do(parlour->ada, "drop coin");
    parlour_crash(parlour, NULL);
    assert_place(parlour, "a", "2,1,2");
    parlour_await_motion(parlour);
    assert_place(parlour, "a", "3,1,2");
}

Test(rollers, places_alone_are_saved_in_the_end)
{
    g_autoptr(parlour_t) parlour = parlour_with(ROLLER(1, 1, east) PIECE(a, box, 1, 1));
    parlour_await_motion(parlour);
    stage_advance(parlour->stage, MOTION_SAVED_MS);
    parlour_crash(parlour, NULL);
    assert_place(parlour, "a", "2,1,0");
}

Test(rollers, a_room_move_neither_loses_a_cycle_nor_adds_one)
{
    g_autoptr(parlour_t) parlour = parlour_with(BELT PIECE(a, box, 1, 1));
    parlour_await_motion(parlour);
    json_decref(stage_admin(parlour->stage, "move room parlour 1"));
    assert_place(parlour, "a", "2,1,2");
    cr_assert_eq(count_motions(parlour, CYCLE_MS), 1);
    assert_place(parlour, "a", "3,1,2");
}

Test(rollers, two_hundred_that_run_for_a_minute_commit_a_few_times)
{
    enum {
        SIDE = 100
    };
    g_autofree char *row = g_strnfill(SIDE, '0');
    g_autofree char *floor = g_strjoin("\\n", row, row, row, NULL);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 2 * SIDE; i++) {
        int x = i % SIDE;
        int y = 1 + i / SIDE;
        const char *way = y == 1 ? (x < SIDE - 1 ? "east" : "south") : (x > 0 ? "west" : "north");
        g_string_append_printf(objects, "{template: roller, at: [%d, %d], facing: %s}, ", x, y,
                               way);
        g_string_append_printf(objects, "{template: box, at: [%d, %d]}, ", x, y);
    }
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){
        .objects = objects->str, .floor = floor, .furniture_rules = "roller_speed: 0"});
    json_int_t before = stage_stat(parlour->stage, "stores", "commits");
    cr_assert_eq(count_motions(parlour, MINUTE_MS), MINUTE_MS / TICK_MS);
    cr_assert_eq(parlour->last_moves, 2 * SIDE);
    json_int_t commits = stage_stat(parlour->stage, "stores", "commits") - before;
    cr_assert_geq(commits, MINUTE_MS / MOTION_SAVED_MS);
    cr_assert_leq(commits, 2 * MINUTE_MS / MOTION_SAVED_MS);
}

Test(rollers, a_clean_stop_saves_the_places_that_were_shown)
{
    g_autoptr(scratch_t) folder = scratch_new_in_memory();
    g_autofree char *text =
        parlour_world((parlour_plan_t){.objects = ROLLER(1, 0, east) PIECE(seat, chair, 1, 0),
                                       .furniture_rules = "roller_speed: -1"});
    const char *world = scratch_write(folder, "world.yaml", text);
    g_autoptr(server_t) first = server_start(world, scratch_path(folder, "data"), NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(first->telnet_port, "Ada");
    telnet_client_command(ada, "walk 1 0");
    telnet_client_await(ada, "You sit down");
    telnet_client_command(ada, "rollers 0");
    telnet_client_await(ada, "A roller sets you down at 2,0.");
    server_stop(first);

    g_autoptr(server_t) second = server_start(world, scratch_path(folder, "data"), NULL);
    g_autoptr(telnet_client_t) again = telnet_client_connect(second->telnet_port, "Ada");
    assert_contains(telnet_client_text(again), "You are sitting at 2,0");
}
