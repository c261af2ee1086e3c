#include "cli/load/scenarios.h"

#include "tests/support/suite.h"

TestSuite(load_actions, .timeout = TEST_TIMEOUT_S);

#define ME "@bot.1"
#define ITEM(...) (&(Warren__Thing){.kind = WARREN__KIND__ITEM, __VA_ARGS__})
#define BAG(...) ITEM(.id = "bag", .has_capacity = true, __VA_ARGS__)

#define VITALS(...) (&(Warren__Vitals){.hp = 5, __VA_ARGS__})
#define MYSELF(...) \
    (&(Warren__Thing){.id = ME, .kind = WARREN__KIND__PLAYER, .vitals = VITALS(__VA_ARGS__)})
#define RAT(...) \
    (&(Warren__Thing){.id = "rat", .kind = WARREN__KIND__CREATURE, .vitals = VITALS(__VA_ARGS__)})
#define NOT_ALLOWED WARREN__CODE__NOT_ALLOWED

enum {
    TRIES = 200
};

/* A hall with a ruby and an anvil on the floor, and two exits. The bot has a coin in a bag. */
static outlook_t *outlook_of_hall(void)
{
    Warren__ExitView *exits[] = {&(Warren__ExitView){.direction = "down", .to = "pit"},
                                 &(Warren__ExitView){.direction = "north", .to = "yard"}};
    Warren__Thing *floor[] = {&(Warren__Thing){.id = ME, .kind = WARREN__KIND__PLAYER},
                              ITEM(.id = "ruby"), ITEM(.id = "anvil", .fixed = true)};
    Warren__Thing *carried[] = {BAG(.holder = ME), ITEM(.id = "coin", .holder = "bag")};
    Warren__RoomView room = {
        .id = "hall", .n_exits = 2, .exits = exits, .n_things = 3, .things = floor};
    Warren__Inventory inventory = {.n_things = 2, .things = carried};
    Warren__Snapshot snapshot = {.room = &room, .inventory = &inventory};
    outlook_t *outlook = outlook_new(ME);
    outlook_apply(outlook, &(Warren__Event){.body_case = WARREN__EVENT__BODY_SNAPSHOT,
                                            .snapshot = &snapshot});
    return outlook;
}

static void update(outlook_t *outlook, Warren__Thing **things, size_t count)
{
    Warren__ItemChange change = {.n_updated = count, .updated = things};
    outlook_apply(outlook,
                  &(Warren__Event){.body_case = WARREN__EVENT__BODY_ITEM, .item = &change});
}

Test(load_actions, a_missing_item_is_a_refusal_only_if_the_bot_saw_it_go)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    const intent_t get = {.kind = ACTION_GET, .target = "ruby"};
    cr_assert_not(action_was_fairly_refused(&get, outlook, WARREN__CODE__NOT_FOUND));

    update(outlook, (Warren__Thing *[]){ITEM(.id = "ruby", .holder = "@ada")}, 1);
    cr_assert(action_was_fairly_refused(&get, outlook, WARREN__CODE__NOT_FOUND));
    cr_assert_not(action_was_fairly_refused(&get, outlook, WARREN__CODE__BUSY));
    cr_assert_not(action_was_fairly_refused(&get, outlook, WARREN__CODE__UNAVAILABLE));
}

Test(load_actions, talk_is_never_fairly_refused)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    const intent_t say = {.kind = ACTION_SAY};
    cr_assert_not(action_was_fairly_refused(&say, outlook, WARREN__CODE__FULL));
    cr_assert_not(action_was_fairly_refused(&say, outlook, WARREN__CODE__NOT_ALLOWED));
}

Test(load_actions, a_dropped_bag_takes_its_contents_out_of_reach)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    cr_assert_str_eq(outlook_find(outlook, SHELF_PACKED, "coin")->link, "bag");

    update(outlook, (Warren__Thing *[]){BAG(.holder = NULL), ITEM(.id = "coin", .holder = "bag")},
           2);
    cr_assert_eq(outlook_count(outlook, SHELF_PACKED), 0);
    cr_assert_eq(outlook_count(outlook, SHELF_BAGS), 0);
    cr_assert_not_null(outlook_find(outlook, SHELF_FLOOR, "bag"));
}

Test(load_actions, bots_choose_only_what_can_be_done_and_keep_out_of_dead_ends)
{
    Warren__RoomLine *lines[] = {&(Warren__RoomLine){.id = "pit"},
                                 &(Warren__RoomLine){.id = "yard", .exits = 1}};
    Warren__RoomList rooms = {.n_rooms = 2, .rooms = lines};
    g_autoptr(atlas_t) atlas = atlas_new(&rooms);
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    const situation_t situation = {.outlook = outlook, .atlas = atlas, .dice = dice};
    const char *const targets[ACTION_COUNT] = {
        [ACTION_GET] = "ruby", [ACTION_DROP] = "bag", [ACTION_UNPACK] = "coin"};

    unsigned chosen = 0;
    for (int i = 0; i < TRIES; i++) {
        intent_t intent;
        cr_assert(scenario_choose(scenario_find("items"), &situation, &intent));
        cr_assert_eq(g_strcmp0(intent.target, targets[intent.kind]), 0);
        chosen |= 1U << intent.kind;
        cr_assert(scenario_choose(scenario_find("roam"), &situation, &intent));
        cr_assert_str_eq(intent.target, "north");
    }
    cr_assert_eq(chosen, 1U << ACTION_GET | 1U << ACTION_DROP | 1U << ACTION_UNPACK);
}

static void occur(outlook_t *outlook, Warren__Occurrence occurrence)
{
    occurrence.kind = occurrence.kind != NULL ? occurrence.kind : "vitals";
    outlook_apply(outlook, &(Warren__Event){.body_case = WARREN__EVENT__BODY_OCCURRENCE,
                                            .occurrence = &occurrence});
}

static void see(outlook_t *outlook, Warren__Thing *thing)
{
    occur(outlook, (Warren__Occurrence){.n_updated = 1, .updated = &thing});
}

static void see_go(outlook_t *outlook, char *id)
{
    occur(outlook, (Warren__Occurrence){.n_removed = 1, .removed = &id});
}

static void see_north(outlook_t *outlook, Warren__DoorStatus door)
{
    Warren__ExitView *exit =
        &(Warren__ExitView){.direction = "north", .to = "yard", .has_door = true, .door = door};
    occur(outlook, (Warren__Occurrence){.n_exits = 1, .exits = &exit});
}

/* The hall is a lair, and the pit a dead end. */
static intent_t choose(const outlook_t *outlook, const char *scenario)
{
    Warren__RoomLine *lines[] = {&(Warren__RoomLine){.id = "hall", .foes = 1, .pursuers = 1},
                                 &(Warren__RoomLine){.id = "pit"},
                                 &(Warren__RoomLine){.id = "yard", .exits = 1}};
    Warren__RoomList rooms = {.n_rooms = G_N_ELEMENTS(lines), .rooms = lines};
    g_autoptr(atlas_t) atlas = atlas_new(&rooms);
    g_autoptr(feud_t) feud = feud_new(ME);
    g_autoptr(scent_t) scent = scent_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    const situation_t situation = {
        .outlook = outlook, .feud = feud, .atlas = atlas, .scent = scent, .dice = dice};
    intent_t intent;
    cr_assert(scenario_choose(scenario_find(scenario), &situation, &intent));
    return intent;
}

Test(load_actions, a_walk_is_fairly_refused_only_for_a_door_or_a_fight_that_the_bot_saw)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    const intent_t go = {.kind = ACTION_GO, .target = "north"};
    see(outlook, RAT(.target = ME));
    cr_assert_not(action_was_fairly_refused(&go, outlook, NOT_ALLOWED));
    see(outlook, MYSELF(.target = "rat"));
    cr_assert(action_was_fairly_refused(&go, outlook, NOT_ALLOWED));
    see(outlook, MYSELF(.stance = WARREN__VITALS__STANCE__PINNED));
    cr_assert(action_was_fairly_refused(&go, outlook, NOT_ALLOWED));
    see(outlook, MYSELF(.stance = WARREN__VITALS__STANCE__DISENGAGING));
    cr_assert_not(action_was_fairly_refused(&go, outlook, NOT_ALLOWED));
    see_north(outlook, WARREN__DOOR_STATUS__CLOSED);
    cr_assert(action_was_fairly_refused(&go, outlook, NOT_ALLOWED));

    cr_assert_not(action_was_fairly_refused(&go, outlook, WARREN__CODE__BUSY));
    occur(outlook, (Warren__Occurrence){.kind = "death", .actor = "rat", .target = ME});
    cr_assert(action_was_fairly_refused(&go, outlook, WARREN__CODE__BUSY));
}

Test(load_actions, a_walker_opens_the_door_and_disengages_first_and_leaves_a_locked_door_alone)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    see(outlook, RAT(.target = ME));
    see(outlook, MYSELF(.target = "rat"));
    see_north(outlook, WARREN__DOOR_STATUS__CLOSED);
    cr_assert_eq(choose(outlook, "roam").kind, ACTION_OPEN);
    see_north(outlook, WARREN__DOOR_STATUS__OPEN);
    cr_assert_eq(choose(outlook, "roam").kind, ACTION_DISENGAGE);
    see_go(outlook, "rat");
    cr_assert_str_eq(choose(outlook, "roam").target, "north");
    see_north(outlook, WARREN__DOOR_STATUS__LOCKED);
    cr_assert_str_eq(choose(outlook, "roam").target, "down");
}

Test(load_actions, what_is_claimed_equipped_or_expired_is_out_of_reach)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    const intent_t get = {.kind = ACTION_GET, .target = "ruby"};
    see(outlook, ITEM(.id = "ruby", .claimant = ME));
    cr_assert_not(action_was_fairly_refused(&get, outlook, NOT_ALLOWED));
    see(outlook, ITEM(.id = "ruby", .claimant = "@ada"));
    cr_assert(action_was_fairly_refused(&get, outlook, NOT_ALLOWED));

    see(outlook, ITEM(.id = "ruby", .holder = ME, .equipped = true));
    cr_assert_eq(outlook_count(outlook, SHELF_HELD), 0);
    see_go(outlook, "bag");
    cr_assert_eq(outlook_count(outlook, SHELF_PACKED), 0);
}

Test(load_actions, a_fighter_attacks_loots_wields_and_moves_on)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    see(outlook, RAT(.protected_ = true));
    cr_assert_eq(choose(outlook, "combat").kind, ACTION_GO);
    see(outlook, RAT(.target = NULL));
    cr_assert_eq(choose(outlook, "combat").kind, ACTION_ATTACK);
    see(outlook, MYSELF(.target = "rat"));
    cr_assert_eq(choose(outlook, "combat").kind, ACTION_SCORE);

    see_go(outlook, "rat");
    Warren__Thing *knife =
        ITEM(.id = "knife", .claimant = ME, .has_slot = true, .slot = WARREN__SLOT__WIELDED);
    see(outlook, knife);
    cr_assert_str_eq(choose(outlook, "combat").target, "knife");
    knife->holder = ME;
    see(outlook, knife);
    cr_assert_eq(choose(outlook, "combat").kind, ACTION_WIELD);
    knife->equipped = true;
    see(outlook, knife);
    cr_assert_eq(choose(outlook, "combat").kind, ACTION_GO);
}

Test(load_actions, a_lure_provokes_only_a_free_creature_and_then_runs)
{
    g_autoptr(outlook_t) outlook = outlook_of_hall();
    see(outlook, RAT(.target = "@ada"));
    cr_assert_eq(choose(outlook, "pursuit").kind, ACTION_GO);
    see(outlook, RAT(.target = NULL));
    cr_assert_eq(choose(outlook, "pursuit").kind, ACTION_ATTACK);
    see(outlook, RAT(.target = ME));
    see(outlook, MYSELF(.target = "rat"));
    cr_assert_eq(choose(outlook, "pursuit").kind, ACTION_DISENGAGE);
    see(outlook, MYSELF(.stance = WARREN__VITALS__STANCE__DISENGAGING));
    cr_assert_eq(choose(outlook, "pursuit").kind, ACTION_GO);
}
