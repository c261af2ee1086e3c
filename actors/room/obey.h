/* The operator's orders that change a room or a player in it. Each answers the desk, and is obeyed
 * once however often it comes. NOT_FOUND means that the player is not in this room now. */
#pragma once

#include "actors/room/room.h"

/* A request, and the desk that waits for its answer. */
typedef struct {
    const char *desk;
    const Warren__AdminRequest *request;
} summons_t;

void obey_teleport(room_t *room, summons_t summons, step_t *step);
void obey_spawn_now(room_t *room, summons_t summons, step_t *step);
void obey_reset_room(room_t *room, summons_t summons, step_t *step);
void obey_give(room_t *room, summons_t summons, step_t *step);
void obey_flag_room(room_t *room, summons_t summons, step_t *step);
void obey_set_variable(room_t *room, summons_t summons, step_t *step);
