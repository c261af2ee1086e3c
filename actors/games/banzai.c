#include "actors/games/banzai.h"

#include "actors/games/ball.h"
#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/grid/layout.h"
#include "actors/room/story.h"

Warren__Team banzai_team(const entity_t *tile)
{
    int32_t team = object_state(tile)->mode / BANZAI_STAGES;
    return team > 0 && team < TEAM_LIMIT ? (Warren__Team)team : 0;
}

static int32_t progress_of(const entity_t *tile)
{
    return banzai_team(tile) != 0 ? object_state(tile)->mode % BANZAI_STAGES : 0;
}

static void paint(room_t *room, entity_t *tile, Warren__Team team, int32_t progress, step_t *step)
{
    match_set_piece(room, tile, (int32_t)team * BANZAI_STAGES + progress, step);
}

static void step_tile(room_t *room, entity_t *tile, entity_t *being, step_t *step)
{
    const Warren__BanzaiRules *rules = room_rules(room)->games->banzai;
    const Warren__Contestant *contestant = team_contestant(being);
    if (contestant == NULL || !match_is_running(room, &banzai_game) ||
        progress_of(tile) == BANZAI_LOCKED) {
        return;
    }
    if (banzai_team(tile) != contestant->team) {
        match_award(room, being, banzai_team(tile) != 0 ? rules->steal_points : 0);
        paint(room, tile, contestant->team, 0, step);
        return;
    }
    paint(room, tile, contestant->team, progress_of(tile) + 1, step);
    if (progress_of(tile) == BANZAI_LOCKED) {
        match_award(room, being, rules->lock_points);
        Warren__Match *match = match_edit(room);
        record_append_text(&match->lockers, &match->n_lockers, being->record->id);
    }
}

static void describe_tile(const entity_t *tile, Warren__Object *view, step_t *step)
{
    static const char *const stages[BANZAI_STAGES] = {"1 step of 3", "2 steps of 3", "locked"};
    view->state = "unclaimed";
    if (banzai_team(tile) != 0) {
        RECORD_SET(view, team, banzai_team(tile));
        view->state =
            arena_printf(step->scratch, "%s, %s", team_name(view->team), stages[progress_of(tile)]);
    }
}

static char tile_glyph(const entity_t *tile)
{
    static const char *const glyphs[TEAM_LIMIT] = {"-", "rsR", "ghG", "bcB", "yzY"};
    return glyphs[banzai_team(tile)][progress_of(tile)];
}

static const behavior_t tile_behavior = {
    .describe = describe_tile,
    .glyph = tile_glyph,
    .bars_lifting = game_bars_lifting,
    .on_lifting = game_clear_piece,
    .on_step_on = step_tile,
};

static void roll_puck(room_t *room, entity_t *puck, const Warren__Task *task G_GNUC_UNUSED,
                      step_t *step)
{
    if (ball_roll(room, puck, NULL, step)) {
        entity_t *kicker = room_player(room, ball_state(puck)->kicker);
        entity_list_t things = layout_things_at(room, tile_of(entity_spot(puck)));
        for (size_t i = 0; i < things.count; i++) {
            if (object_is_a_placed(things.entities[i], WARREN__OBJECT__BEHAVIOR__BANZAI_TILE)) {
                step_tile(room, things.entities[i], kicker, step);
            }
        }
    }
    ball_roll_on(room, puck, step);
}

static const behavior_t puck_behavior = {
    BALL_HOOKS,
    .on_task = roll_puck,
};

static void capture(room_t *room, entity_t *player, entity_list_t region, step_t *step)
{
    Warren__Team team = team_contestant(player)->team;
    for (size_t i = 0; i < region.count; i++) {
        paint(room, region.entities[i], team, BANZAI_LOCKED, step);
    }
    match_award(room, player, (int64_t)region.count * room_rules(room)->games->banzai->fill_points);
    story_t story = {.kind = "enclosed",
                     .pattern = region.count == 1 ? "$A {enclose|encloses} a tile for $W."
                                                  : "$A {enclose|encloses} $N tiles for $W.",
                     .actor = player,
                     .amount = (int64_t)region.count,
                     .words = team_name(team),
                     .key = team_name(team)};
    story_tell(room, &story, step);
}

/* Each of the tick's locks takes the largest region left, so the board is read once for a team. */
static void fill_for(room_t *room, Warren__Team team, step_t *step)
{
    const Warren__Match *match = match_state(room);
    enclosures_t found = {0};
    size_t locks = 0;
    for (size_t i = 0; i < match->n_lockers; i++) {
        entity_t *player = room_player(room, match->lockers[i]);
        if (team_contestant(player) == NULL || team_contestant(player)->team != team) {
            continue;
        }
        if (locks == 0) {
            found = banzai_enclosures(room, team, step);
        }
        if (locks < found.count) {
            capture(room, player, found.regions[locks], step);
        }
        locks++;
    }
}

static void forget_locks(room_t *room, step_t *step G_GNUC_UNUSED)
{
    Warren__Match *match = match_edit(room);
    while (match->n_lockers > 0) {
        g_free(match->lockers[--match->n_lockers]);
    }
}

static bool settle(room_t *room, step_t *step)
{
    if (match_state(room)->n_lockers > 0) {
        for (Warren__Team team = WARREN__TEAM__RED; team <= WARREN__TEAM__YELLOW; team++) {
            fill_for(room, team, step);
        }
        forget_locks(room, step);
    }
    entity_list_t tiles = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__BANZAI_TILE);
    for (size_t i = 0; i < tiles.count; i++) {
        if (progress_of(tiles.entities[i]) != BANZAI_LOCKED) {
            return false;
        }
    }
    return true;
}

static void on_start(room_t *room, step_t *step)
{
    match_reset_pieces(room, WARREN__OBJECT__BEHAVIOR__BANZAI_TILE, step);
    ball_return_all(room, WARREN__OBJECT__BEHAVIOR__BANZAI_PUCK, step);
}

const game_t banzai_game = {
    .id = "banzai",
    .name = "Battle Banzai",
    .hint = "Step on a tile three times to lock it.",
    .pieces = {{WARREN__OBJECT__BEHAVIOR__BANZAI_TILE, &tile_behavior},
               {WARREN__OBJECT__BEHAVIOR__BANZAI_PUCK, &puck_behavior},
               {WARREN__OBJECT__BEHAVIOR__BANZAI_PAD, &banzai_pad_behavior}},
    .has_teams = true,
    .on_start = on_start,
    .on_end = forget_locks,
    .settle = settle,
};
