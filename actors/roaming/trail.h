/* Which way hunted players have left a room. A player has at most one trail in each. */
#pragma once

#include "actors/room/entity.h"

enum {
    TRAILS_MAX = 256 /* In one room. A new one replaces the oldest. */
};

/* It lasts as long as the hunt, or ten minutes more than a pursuer's delay if that is less. */
void trail_leave(room_t *room, const entity_t *player, const Warren__ExitDef *exit,
                 const step_t *step);

void trail_erase(room_t *room, const char *player_id);

/* NULL if there is no trail, or it leads nowhere now. */
const Warren__ExitDef *trail_exit(const room_t *room, const char *player_id, int64_t now_ms);

/* Removes those that have faded. */
void trail_fade(room_t *room, int64_t now_ms);
