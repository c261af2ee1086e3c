#include "cli/load/seating.h"

#include "tests/support/suite.h"

TestSuite(load_seating, .timeout = TEST_TIMEOUT_S);

static Warren__RoomLine town[] = {
    {.id = "gate", .zone = "town", .shard = 0, .exits = 2},
    {.id = "shop", .zone = "town", .shard = 0, .exits = 1, .loot = 1},
    {.id = "cell", .zone = "town", .shard = 0, .has_capacity = true, .capacity = 1},
    {.id = "lane", .zone = "farm", .shard = 0, .exits = 1},
    {.id = "cave", .zone = "deep", .shard = 1, .exits = 1, .loot = 5},
};

enum {
    CELL = 2
};

/* The rooms in the order seated, or the error. */
static void assert_seats(Warren__RoomLine *lines, size_t count, const char *scenario,
                         uint32_t players, uint32_t per_room, const char *expected)
{
    Warren__RoomLine *pointers[G_N_ELEMENTS(town)];
    for (size_t i = 0; i < count; i++) {
        pointers[i] = &lines[i];
    }
    Warren__RoomList rooms = {.n_rooms = count, .rooms = pointers};
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) seats =
        seating_plan(&rooms, scenario_find(scenario), players, per_room, &error);
    if (seats == NULL) {
        cr_assert_str_eq(error->message, expected);
        return;
    }
    g_ptr_array_add(seats, NULL);
    g_autofree char *listed = g_strjoinv(" ", (char **)seats->pdata);
    cr_assert_str_eq(listed, expected);
}

Test(load_seating, shards_and_then_zones_take_turns)
{
    assert_seats(town, G_N_ELEMENTS(town), "roam", 4, 1, "gate cave lane shop");
    assert_seats(town, G_N_ELEMENTS(town), "chat", 5, 3, "gate gate gate cave cave");
}

Test(load_seating, items_are_played_where_the_loot_is_even_if_that_crowds_it)
{
    assert_seats(town, G_N_ELEMENTS(town), "items", 7, 2, "cave cave shop shop cave shop cave");
}

Test(load_seating, no_room_gets_more_than_its_capacity)
{
    assert_seats(&town[CELL], 2, "chat", 5, 2, "cell lane lane lane lane");
    assert_seats(&town[CELL], 1, "chat", 2, 2,
                 "the rooms that suit the chat scenario hold only 1 of the 2 players");
}

Test(load_seating, a_world_that_does_not_suit_the_scenario_is_refused)
{
    assert_seats(&town[CELL], 1, "roam", 1, 1,
                 "the roam scenario cannot be played: no room in this world has an exit");
    assert_seats(town, 1, "items", 1, 1,
                 "the items scenario cannot be played: no room in this world has loot that can be "
                 "picked up");
}

Test(load_seating, mixed_starts_both_at_the_ways_into_zones_and_at_loot)
{
    assert_seats(town, 4, "mixed", 3, 1, "gate shop lane");
}

Test(load_seating, mixed_avoids_dead_ends_unless_there_is_nothing_else)
{
    assert_seats(&town[CELL], 2, "mixed", 2, 1, "lane lane");
    assert_seats(&town[CELL], 1, "mixed", 1, 1, "cell");
}

static Warren__RoomLine wilds[] = {
    {.id = "den", .zone = "wood", .exits = 1, .foes = 3},
    {.id = "ford", .zone = "wood", .exits = 1, .foes = 1, .pursuers = 1},
    {.id = "hut", .zone = "wood", .exits = 1, .crossings = 1, .has_capacity = true, .capacity = 2},
};

Test(load_seating, chat_goes_among_foes_only_once_the_other_rooms_are_full)
{
    assert_seats(wilds, G_N_ELEMENTS(wilds), "chat", 3, 1, "hut hut den");
}

Test(load_seating, fighters_start_with_their_foes_in_mixed_too)
{
    assert_seats(wilds, G_N_ELEMENTS(wilds), "combat", 3, 1, "den ford den");
    assert_seats(wilds, G_N_ELEMENTS(wilds), "pursuit", 2, 1, "ford ford");
    assert_seats(wilds, G_N_ELEMENTS(wilds), "mixed", 4, 2, "hut den ford hut");
}

Test(load_seating, a_world_without_foes_cannot_be_fought_in)
{
    assert_seats(town, G_N_ELEMENTS(town), "combat", 1, 1,
                 "the combat scenario cannot be played: no room in this world has a creature that "
                 "can be fought");
    assert_seats(wilds, 1, "pursuit", 1, 1,
                 "the pursuit scenario cannot be played: no room in this world has both an exit "
                 "and a creature that gives chase");
}

static Warren__RoomLine fair[] = {
    {.id = "hut", .zone = "fair", .exits = 1, .tiles = 9, .pads = 3, .pads_across = 1},
    {.id = "hall", .zone = "fair", .exits = 1, .tiles = 9, .pads = 1, .pads_across = 1},
    {.id = "snug", .zone = "fair", .exits = 1, .tiles = 9, .pastimes = 2},
    {.id = "den", .zone = "fair", .exits = 1, .foes = 1},
    {.id = "lane", .zone = "fair", .exits = 1, .has_capacity = true, .capacity = 2},
};

Test(load_seating, floors_and_pads_go_to_those_who_use_them)
{
    assert_seats(fair, G_N_ELEMENTS(fair), "grid", 4, 1, "snug hut hall snug");
    assert_seats(fair, G_N_ELEMENTS(fair), "teleport", 3, 1, "hall hut hall");
    assert_seats(fair, G_N_ELEMENTS(fair), "chat", 6, 1, "lane lane hut hall snug hut");
}

Test(load_seating, a_world_without_floors_or_pads_is_refused)
{
    assert_seats(town, G_N_ELEMENTS(town), "grid", 1, 1,
                 "the grid scenario cannot be played: no room in this world has a floor");
    assert_seats(&fair[2], 1, "teleport", 1, 1,
                 "the teleport scenario cannot be played: no room in this world has a teleport "
                 "pad that is paired");
}
