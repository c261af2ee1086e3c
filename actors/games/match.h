/* A room's one match: its clock and its scores. referee.h starts and ends it.
 *
 * Changes are saved lazily. Players hear of all those of a tick at once, when it is settled. */
#pragma once

#include "actors/games/game.h"

const Warren__Match *match_state(const room_t *room); /* Never NULL. */

/* The match is then to be settled. */
Warren__Match *match_edit(room_t *room);

/* Running or paused. */
bool match_is_under_way(const room_t *room);
bool match_is_running(const room_t *room, const game_t *game);

/* How much has been played. It stands still in a pause, and never passes the match's length. */
int64_t match_clock_ms(const room_t *room, int64_t now_ms);

/* The time on that clock, `duration_ms` from now. */
int64_t match_time_after(const room_t *room, int64_t duration_ms, const step_t *step);

/* Forgets the sides and their scores. The next are of `game`, which may be NULL. */
void match_clear_sides(room_t *room, const game_t *game);

/* NULL for a team that has no part in it. */
const Warren__Match__Side *match_side(const room_t *room, Warren__Team team);
Warren__Match__Side *match_edit_side(room_t *room, Warren__Team team);

/* To a contestant, and to the contestant's team. */
void match_award(room_t *room, entity_t *player, int64_t points);

/* Sets a piece's mode, and has players see it so. */
void match_set_piece(room_t *room, entity_t *object, int32_t mode, step_t *step);
void match_reset_pieces(room_t *room, Warren__Object__Behavior kind, step_t *step);
