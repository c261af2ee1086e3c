/* A room is loaded and moved whole, so it keeps only so many sleepers. The rest travel to
 * dormitories: hidden rooms, spread over the shards, from which a login sends them back. */
#pragma once

#include "actors/room/family.h"

extern const family_t dormitory_family;

/* Whether the room has sleepers to send away. */
bool dormitory_is_needed(const room_t *room);

/* Notes where a sleeper lies, who is about to leave for a dormitory. */
void dormitory_note_berth(room_t *room, entity_t *player);

/* For a player who has arrived. One who is back from a dormitory lies where they lay before. */
void dormitory_on_arrival(room_t *room, entity_t *player);

/* The id of the room that the entity is in, for players and operators. */
char *dormitory_home_of(const room_t *room, const entity_t *entity);
