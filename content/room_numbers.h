/* A number for each room, for mappers, which keep rooms by signed 32-bit integers.
 *
 *   below 1,000,000,000   a room whose id is that number
 *   below 2,000,000,000   any other room of the world's files, by a hash of its id
 *   from there up         players' rooms, in the order of their building
 *
 * Where two ids hash alike, the one that sorts later takes the next number that is free. */
#pragma once

#include "content/world.h"

enum {
    ROOM_NUMBERS_HASHED_FROM = 1000000000,
    ROOM_NUMBERS_BUILT_FROM = 2000000000,
};

/* The few rooms that do not have their hash's number, by id. The caller owns the table. */
GHashTable *room_numbers_settle(const Warren__WorldFile *content);

uint32_t room_numbers_find(GHashTable *displaced, const char *id);

/* room_numbers_find, for a room of a loaded world. */
uint32_t world_room_number(const world_t *world, const char *id);
