#include "cli/chaos/footing.h"
#include "cli/load/scenarios.h"
#include "tests/support/suite.h"

TestSuite(load_footwork, .timeout = TEST_TIMEOUT_S);

#define ME "@bot.1"
#define AT(X, Y) (&(Warren__Spot){.x = (X), .y = (Y), .heading = 4})
#define PLAYER(ID, X, Y) \
    (&(Warren__Thing){.id = (ID), .kind = WARREN__KIND__PLAYER, .at = AT(X, Y)})
#define BOOTH(MODE)                                                                               \
    (&(Warren__Thing){.id = "booth",                                                              \
                      .kind = WARREN__KIND__ITEM,                                                 \
                      .at = AT(0, 0),                                                             \
                      .object = &(Warren__Object){.placed = true,                                 \
                                                  .width = 1,                                     \
                                                  .depth = 1,                                     \
                                                  .has_behavior = true,                           \
                                                  .behavior = WARREN__OBJECT__BEHAVIOR__TELEPORT, \
                                                  .mode = (MODE)}})
#define NOT_ALLOWED WARREN__CODE__NOT_ALLOWED
#define BUSY WARREN__CODE__BUSY

/* A corridor from the bot at 0,1 to a ruby at 3,1, and a booth that faces the bot. */
static void show_corridor(outlook_t *outlook, char *id, Warren__Thing *booth)
{
    char *rows[] = {"0xxx", "0000"};
    Warren__FloorView floor = {.n_rows = G_N_ELEMENTS(rows), .rows = rows};
    Warren__Thing *things[] = {
        PLAYER(ME, 0, 1), booth,
        &(Warren__Thing){.id = "ruby", .kind = WARREN__KIND__ITEM, .at = AT(3, 1)}};
    Warren__RoomView room = {
        .id = id, .floor = &floor, .n_things = G_N_ELEMENTS(things), .things = things};
    Warren__Snapshot snapshot = {.room = &room, .inventory = &(Warren__Inventory){.n_things = 0}};
    outlook_apply(outlook, &(Warren__Event){.body_case = WARREN__EVENT__BODY_SNAPSHOT,
                                            .snapshot = &snapshot});
}

static outlook_t *outlook_of_corridor(void)
{
    outlook_t *outlook = outlook_new(ME);
    show_corridor(outlook, "corridor", BOOTH(0));
    return outlook;
}

static news_t occur(outlook_t *outlook, Warren__Occurrence occurrence)
{
    return outlook_apply(outlook, &(Warren__Event){.body_case = WARREN__EVENT__BODY_OCCURRENCE,
                                                   .occurrence = &occurrence});
}

static void see(outlook_t *outlook, Warren__Thing *thing)
{
    occur(outlook, (Warren__Occurrence){.kind = "updated", .n_updated = 1, .updated = &thing});
}

static news_t enter_phase(outlook_t *outlook, char *phase)
{
    return occur(outlook, (Warren__Occurrence){
                              .kind = "teleport", .actor = ME, .thing = "booth", .key = phase});
}

static news_t roll_to(outlook_t *outlook, char *id, Warren__Spot *to)
{
    Warren__Motion__Move *move =
        &(Warren__Motion__Move){.id = id, .to = to, .way = WARREN__MOTION__MOVE__WAY__ROLL};
    Warren__Motion motion = {.n_moves = 1, .moves = &move};
    return outlook_apply(
        outlook, &(Warren__Event){.body_case = WARREN__EVENT__BODY_MOTION, .motion = &motion});
}

static intent_t choose_for_items(const outlook_t *outlook)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    intent_t intent;
    cr_assert(scenario_choose(scenario_find("items"),
                              &(situation_t){.outlook = outlook, .dice = dice}, &intent));
    return intent;
}

Test(load_footwork, a_bot_walks_to_a_loose_item_first_and_leaves_furniture_alone)
{
    g_autoptr(outlook_t) outlook = outlook_of_corridor();
    const intent_t get = {.kind = ACTION_GET, .target = "ruby"};
    cr_assert_eq(outlook_count(outlook, SHELF_FLOOR), 1);
    cr_assert_eq(choose_for_items(outlook).kind, ACTION_APPROACH);
    cr_assert(action_was_fairly_refused(&get, outlook, NOT_ALLOWED));

    cr_assert_eq(roll_to(outlook, ME, AT(2, 1)), NEWS_RIDE);
    cr_assert_eq(choose_for_items(outlook).kind, ACTION_GET);
    cr_assert_not(action_was_fairly_refused(&get, outlook, NOT_ALLOWED));
}

Test(load_footwork, a_walk_is_fairly_refused_only_if_the_way_is_not_clear)
{
    g_autoptr(outlook_t) outlook = outlook_of_corridor();
    const intent_t walk = {.kind = ACTION_WALK, .tile = {3, 1}};
    cr_assert_not(action_was_fairly_refused(&walk, outlook, NOT_ALLOWED));
    see(outlook, PLAYER("@ada", 1, 1));
    cr_assert(action_was_fairly_refused(&walk, outlook, NOT_ALLOWED));
    cr_assert_eq(roll_to(outlook, "@ada", AT(0, 0)), NEWS_NONE);
    cr_assert_not(action_was_fairly_refused(&walk, outlook, NOT_ALLOWED));
}

Test(load_footwork, a_pad_is_fairly_in_use_only_if_it_looks_it)
{
    g_autoptr(outlook_t) outlook = outlook_of_corridor();
    const intent_t use = {.kind = ACTION_TELEPORT, .target = "booth"};
    cr_assert_not(action_was_fairly_refused(&use, outlook, BUSY));
    cr_assert_not(action_was_fairly_refused(&use, outlook, NOT_ALLOWED));
    see(outlook, BOOTH(2));
    cr_assert(action_was_fairly_refused(&use, outlook, BUSY));
}

Test(load_footwork, a_teleport_is_followed_into_the_far_room_and_counted_once)
{
    g_autoptr(outlook_t) outlook = outlook_of_corridor();
    enter_phase(outlook, "resolving");
    enter_phase(outlook, "forward");
    show_corridor(outlook, "yonder", BOOTH(2));
    cr_assert_eq(choose_for_items(outlook).kind, ACTION_SCORE);
    cr_assert_eq(enter_phase(outlook, "exit"), NEWS_TELEPORT);
    cr_assert_eq(enter_phase(outlook, "exit"), NEWS_NONE);
    cr_assert_str_eq(outlook_teleported_from(outlook), "corridor");
    see(outlook, BOOTH(0));
    cr_assert_not(outlook_is_teleporting(outlook));
}

Test(load_footwork, only_a_crowd_excuses_a_bot_from_its_last_step_and_never_in_a_booth)
{
    g_autoptr(outlook_t) outlook = outlook_of_corridor();
    cr_assert_not(footing_is_excused(outlook));
    see(outlook, PLAYER("@ada", 1, 1));
    cr_assert(footing_is_excused(outlook));
    roll_to(outlook, ME, AT(0, 0));
    cr_assert_not(footing_is_excused(outlook));
}
