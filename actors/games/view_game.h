/* A room's game as players see it. Results are in the step's scratch memory. */
#pragma once

#include "actors/room/entity.h"

/* NULL in a room with no game. */
Warren__GameView *view_game(const room_t *room, step_t *step);

/* Such as "Red 3, blue 0." */
const char *view_game_scores(const room_t *room, step_t *step);

/* Such as "30 seconds". It is rounded up. */
const char *view_game_time(int64_t ms, step_t *step);
