/* A room's capacity: its places are taken by players who are present, or promised to travellers. */
#pragma once

#include "actors/room/room.h"

/* Whether the player `id`, who is not awake here, would fit. */
bool places_admit(room_t *room, const char *id, int64_t now_ms);

/* Holds a place for a few seconds. */
void places_reserve(room_t *room, const char *id, int64_t now_ms);
void places_release(room_t *room, const char *id);

void places_expire(room_t *room, int64_t now_ms);
int64_t places_deadline_ms(const room_t *room);

void places_pack(const room_t *room, Warren__LiveRoom *live, step_t *step);
