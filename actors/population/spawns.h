/* Spawn groups. A group lists its creatures by id, wherever they are, until it hears of their end.
 * So no reset, cleanup or repeated letter can put it over its cap or free a place twice. */
#pragma once

#include "actors/room/entity.h"

/* NULL if the room keeps nothing of the group. */
const Warren__SpawnState *spawns_state(const room_t *room, const char *id);

/* For going through all of a room's groups. It starts as {0}, and is good until one is removed. */
typedef struct {
    GHashTable *places;
    size_t count;
} spawns_index_t;

void spawns_index_clear(spawns_index_t *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spawns_index_t, spawns_index_clear)

/* As spawns_state, in constant time. */
const Warren__SpawnState *spawns_look_up(const room_t *room, spawns_index_t *index, const char *id);

/* Spawns for each group that is under its cap and whose timer is due. */
void spawns_refresh(room_t *room, step_t *step);

/* Spawns one, whatever the timer, chance and condition say. The room must have a window. NULL if
 * the group is at its cap, or the room is full. */
entity_t *spawns_force(room_t *room, const Warren__SpawnDef *spawn, step_t *step);

/* Makes every group due, for a new window. Those with nobody alive are forgotten. */
void spawns_rewind(room_t *room);

/* For creature.c. */
void spawns_enrol(room_t *room, const Warren__SpawnDef *spawn, const entity_t *creature);
void spawns_vacate(room_t *room, const Warren__Vacancy *vacancy);
