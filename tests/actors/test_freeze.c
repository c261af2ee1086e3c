#include "tests/actors/playfield.h"
#include "tests/support/suite.h"

enum {
    FUSE_MS = 2000,
    FROZEN_MS = 5000,
    SHIELD_MS = 60000,
    BLOCK_ROW = 4,
};

TestSuite(freeze, .timeout = TEST_TIMEOUT_S);

typedef struct {
    stage_t *stage;
    puppet_t *ada; /* Red. */
    puppet_t *bob; /* Blue. */
} duel_t;

static void duel_clear(duel_t *duel)
{
    stage_free(duel->stage);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(duel_t, duel_clear)

static duel_t new_duel(const char *freeze, const char *floor, const char *objects)
{
    g_autofree char *games = g_strdup_printf("lengths: [1h], freeze: {%s}", freeze);
    g_autofree char *all = g_strdup_printf(
        "{template: red_gate, at: [1, 0]}, {template: blue_gate, at: [0, 1]}, %s", objects);
    duel_t duel = {.stage = playfield_new(games, floor, all)};
    duel.ada = playfield_join(duel.stage, "Ada", "red");
    duel.bob = playfield_join(duel.stage, "Bob", "blue");
    puppet_do(duel.ada, "timer start");
    return duel;
}

/* Returns what the thrower reads of the burst. */
static const char *lob(puppet_t *thrower, int x, int y)
{
    assert_contains(puppet_do(thrower, "throw %d %d", x, y), "You throw a snowball");
    assert_lacks(play_wait(thrower, FUSE_MS - 1), "bursts");
    return play_wait(thrower, 1);
}

Test(freeze, a_throw_needs_a_near_target_and_a_snowball_in_hand)
{
    g_auto(duel_t) duel =
        new_duel("", "0000/0000", "{template: freeze_tile, at: [1, 1], to: [3, 1]}");
    assert_contains(puppet_do(duel.ada, "throw"), "Try: throw X Y");
    assert_contains(puppet_do(duel.ada, "throw 2 0"), "There is no Freeze tile or block there.");
    assert_contains(puppet_do(duel.ada, "throw 3 1"), "That is too far.");
    assert_contains(puppet_do(puppet_create(duel.stage, "Cy"), "throw 1 1"), "not in this match");
    assert_contains(puppet_do(duel.ada, "use tile"), "You throw a snowball at 1,1.");
    assert_row(duel.ada, 1, "P*--");
    assert_contains(puppet_do(duel.ada, "throw 2 1"), "You have no snowball until one bursts.");
    assert_contains(puppet_do(duel.bob, "throw 1 1"), "A snowball lies there already.");
    cr_assert_str_eq(play_wait(duel.ada, FUSE_MS),
                     "Your snowball bursts at 1,1.\nYour snowball freezes Bob. Lives left: 2.\n");
    assert_contains(puppet_do(duel.bob, "throw 1 1"), "You are frozen.");
    assert_lacks(lob(duel.ada, 1, 1), "freezes");
}

Test(freeze, a_ray_passes_blocks_and_stops_only_where_the_floor_does)
{
    g_auto(duel_t) duel =
        new_duel("radius: 9, power_up_chance: 0", "0000000/00000x0/0000000",
                 "{template: freeze_block, at: [2, 1], to: [6, 1]},"
                 "{template: freeze_block, at: [3, 2]}, {template: freeze_tile, at: [6, 0]}");
    assert_row(duel.ada, 1, "P.%%% %");
    lob(duel.ada, 2, 1);
    assert_row(duel.ada, 1, "P.,,, %");
    assert_row(duel.ada, 2, "...%...");
    assert_contains(puppet_do(duel.ada, "scores"), "Red 13: Ada 13\n");
    playfield_walk(duel.ada, 3, 1);
}

Test(freeze, hitting_a_teammate_costs_points)
{
    g_auto(duel_t) duel = new_duel("", "0000/0000", "{template: freeze_tile, at: [2, 0]}");
    puppet_do(duel.ada, "timer reset");
    playfield_walk(duel.ada, 3, 0);
    puppet_t *cy = playfield_join(duel.stage, "Cy", "red");
    puppet_do(duel.ada, "timer start");
    assert_contains(lob(cy, 2, 0), "freezes Ada");
    assert_contains(puppet_do(cy, "scores"), "Red -10: Ada 0, Cy -10\n");
}

Test(freeze, the_last_team_wins_when_the_other_walks_out)
{
    g_auto(duel_t) duel = new_duel("", "000/000", "{template: freeze_tile, at: [1, 1]}");
    assert_contains(lob(duel.bob, 1, 1), "freezes Ada");
    puppet_do(duel.bob, "out");
    assert_contains(play_wait(duel.ada, 1), "The match is over. Red wins. Red 0, blue 10.");
    playfield_walk(duel.ada, 2, 1);
}

/* Every block of a long row has been broken, and has left a power-up. */
static duel_t new_spread(void)
{
    g_autofree char *floor = g_strdup_printf("%030d/%030d/%030d/%030d/%030d", 0, 0, 0, 0, 0);
    duel_t duel = new_duel("radius: 30, power_up_chance: 100, shield: 1m", floor,
                           "{template: freeze_tile, at: [0, 0], to: [29, 3]},"
                           "{template: freeze_block, at: [0, 4], to: [29, 4]}");
    playfield_walk(duel.ada, 1, 3);
    assert_contains(lob(duel.ada, 1, BLOCK_ROW), "A block of ice breaks, and leaves");
    return duel;
}

/* Fetches one power-up, without treading on another. */
static void fetch(puppet_t *puppet, char glyph, const char *name)
{
    const char *row = playfield_row(puppet, BLOCK_ROW);
    cr_assert_not_null(strchr(row, glyph), "no %c in %s", glyph, row);
    int x = (int)(strchr(row, glyph) - row);
    playfield_walk(puppet, x, BLOCK_ROW - 1);
    assert_contains(playfield_walk(puppet, x, BLOCK_ROW), name);
    playfield_walk(puppet, x, BLOCK_ROW - 1);
}

/* Ada throws at 4,2 from 4,3. */
static bool hits_bob_at(const duel_t *duel, int x, int y)
{
    stage_advance(duel->stage, FROZEN_MS);
    playfield_walk(duel->bob, x, y);
    playfield_walk(duel->ada, 4, 3);
    return strstr(lob(duel->ada, 4, 2), "freezes Bob") != NULL;
}

Test(freeze, power_ups_add_radius_and_snowballs_and_a_hit_takes_them_away)
{
    g_auto(duel_t) duel = new_spread();
    fetch(duel.ada, 'r', "You pick up a longer blast.");
    fetch(duel.ada, 'b', "You pick up an extra snowball.");
    fetch(duel.ada, 'd', "You pick up a diagonal blast.");
    fetch(duel.ada, 'm', "You pick up a massive blast.");
    assert_contains(puppet_do(duel.ada, "scores"),
                    "Red 42: Ada 42\nBlue 0: Bob 0\n"
                    "You: lives 3, snowballs 2 of 2, radius 31, diagonal, massive.\n");
    playfield_walk(duel.ada, 9, 2);
    assert_contains(lob(duel.bob, 0, 2), "freezes Ada");
    assert_contains(puppet_do(duel.ada, "scores"),
                    "You: lives 2, snowballs 1 of 1, radius 28, frozen.\n");
}

Test(freeze, a_diagonal_blast_takes_the_diagonals_in_place_of_the_cross)
{
    g_auto(duel_t) duel = new_spread();
    cr_assert_not(hits_bob_at(&duel, 6, 0));
    fetch(duel.ada, 'd', "diagonal");
    cr_assert_not(hits_bob_at(&duel, 6, 2));
    cr_assert(hits_bob_at(&duel, 6, 0));
}

Test(freeze, a_massive_blast_takes_all_eight_ways)
{
    g_auto(duel_t) duel = new_spread();
    fetch(duel.ada, 'm', "massive");
    cr_assert_not(hits_bob_at(&duel, 6, 1));
    cr_assert(hits_bob_at(&duel, 6, 2));
    cr_assert(hits_bob_at(&duel, 2, 0));
}

Test(freeze, an_extra_life_restores_one_that_was_lost_and_no_more)
{
    g_auto(duel_t) duel = new_spread();
    cr_assert(hits_bob_at(&duel, 6, 2));
    stage_advance(duel.stage, FROZEN_MS);
    playfield_walk(duel.ada, 4, 0);
    for (int i = 0; i < 2; i++) {
        fetch(duel.bob, 'l', "You pick up an extra life.");
        assert_contains(puppet_do(duel.bob, "scores"), "You: lives 3,");
    }
}

Test(freeze, shields_turn_blasts_and_add_up)
{
    g_auto(duel_t) duel = new_spread();
    playfield_walk(duel.ada, 4, 0);
    fetch(duel.bob, 's', "You pick up a shield.");
    int64_t first_ms = stage_now_ms(duel.stage);
    fetch(duel.bob, 's', "You pick up a shield.");
    cr_assert_not(hits_bob_at(&duel, 6, 2));
    assert_contains(duel.ada->read, "Bob's shield turns the blast.");
    int64_t left_ms = first_ms + 2 * SHIELD_MS - stage_now_ms(duel.stage);
    assert_lacks(play_wait(duel.bob, left_ms - 3 * TICK_MS), "fades");
    assert_contains(play_wait(duel.bob, 3 * TICK_MS), "Your shield fades.");
    cr_assert(hits_bob_at(&duel, 7, 2));
}

Test(freeze, a_whole_match_in_the_harbor_ends_with_the_last_team_alive)
{
    g_autoptr(stage_t) stage = playfield_harbor("freeze_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    playfield_walk(ada, 1, 1);
    playfield_walk(bob, 3, 2);
    assert_contains(puppet_do(bob, "timer start"), "You start a match of Freeze");
    assert_contains(lob(ada, 2, 2), "Your snowball freezes Bob. Lives left: 2.");
    assert_lacks(play_wait(bob, FROZEN_MS - 1), "thaw");
    assert_contains(play_wait(bob, 1), "You thaw.");
    assert_contains(lob(ada, 2, 2), "Lives left: 1.");
    stage_advance(stage, FROZEN_MS);
    assert_contains(lob(ada, 2, 2), "Your snowball puts Bob out of the match.\n"
                                    "The match is over. Red wins. Red 31, blue 0.\n");
    assert_contains(puppet_do(bob, "look"), "You are at 4,0");
    assert_contains(puppet_do(bob, "scores"), "1. Ada: best 31, last 31, won 1 of 1\n");
    assert_row(ada, 3, "-%,%-%%%-");
    puppet_do(bob, "timer start");
    assert_row(ada, 3, "-%%%-%%%-");
}
