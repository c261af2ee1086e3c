#include "actors/games/game.h"

#include "actors/games/banzai.h"
#include "actors/games/football.h"
#include "actors/games/freeze.h"
#include "actors/games/games.h"
#include "actors/games/match.h"
#include "actors/grid/layout.h"

/* A room with the furniture of several plays the first. */
static const game_t *const games[] = {
    &banzai_game,
    &freeze_game,
    &football_game,
};

static const piece_t shared_pieces[GAME_PIECES_MAX] = {
    {WARREN__OBJECT__BEHAVIOR__GAME_GATE, &game_gate_behavior},
    {WARREN__OBJECT__BEHAVIOR__GAME_TIMER, &game_timer_behavior},
    {WARREN__OBJECT__BEHAVIOR__SCOREBOARD, &game_scoreboard_behavior},
};

static const behavior_t *find_piece(const piece_t *piece, Warren__Object__Behavior kind)
{
    while (piece->behavior != NULL && piece->kind != kind) {
        piece++;
    }
    return piece->behavior;
}

const behavior_t *games_behavior(Warren__Object__Behavior kind)
{
    const behavior_t *behavior = find_piece(shared_pieces, kind);
    for (size_t i = 0; behavior == NULL && i < G_N_ELEMENTS(games); i++) {
        behavior = find_piece(games[i]->pieces, kind);
    }
    return behavior;
}

static bool is_played_in(const room_t *room, const game_t *game)
{
    if (match_is_under_way(room)) {
        return g_strcmp0(match_state(room)->game, game->id) == 0;
    }
    return layout_with_behavior(room, game->pieces[0].kind).count > 0;
}

const game_t *game_of_room(const room_t *room)
{
    for (size_t i = 0; room->ground != NULL && i < G_N_ELEMENTS(games); i++) {
        if (is_played_in(room, games[i])) {
            return games[i];
        }
    }
    return NULL;
}

const char *game_bars_lifting(const room_t *room, const entity_t *object G_GNUC_UNUSED,
                              const entity_t *player G_GNUC_UNUSED, step_t *step G_GNUC_UNUSED)
{
    return match_is_under_way(room) ? "That stays where it is until the match is over." : NULL;
}

void game_clear_piece(room_t *room, entity_t *object, step_t *step)
{
    if (object_state(object)->mode != 0) {
        object_set_mode(room, object, 0, step);
    }
}
