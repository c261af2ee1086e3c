/* Starts, pauses and ends a room's match, and tells the players. Nothing here checks rights. */
#pragma once

#include "actors/games/game.h"

/* No match may be under way. */
void referee_start(room_t *room, const game_t *game, int64_t length_ms, const entity_t *player,
                   step_t *step);

/* Pauses a running match, and resumes a paused one. */
void referee_toggle_pause(room_t *room, const entity_t *player, step_t *step);

/* Ends any match without a result, and clears the scores. `player` may be NULL. */
void referee_call_off(room_t *room, const entity_t *player, step_t *step);

/* Does all that is due, tells of what has changed, and ends a match that is over or deserted. */
void referee_settle(room_t *room, step_t *step);
int64_t referee_deadline_ms(const room_t *room);
