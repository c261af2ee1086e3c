/* Who may arrange a room. */
#pragma once

#include "actors/room/entity.h"

enum {
    RIGHTS_GIVEN_MAX = 200 /* At run time, in one room. */
};

/* Its owner has rights, and so have those who were given them, and everyone in a sandbox. */
bool rights_has(const room_t *room, const entity_t *player);

bool rights_is_owner(const room_t *room, const entity_t *player);

/* Gives or takes rights, durably, and tells nobody. To do so twice is no fault. Returns NULL, or
 * why it has changed nothing. The room must be in the world. */
const char *rights_set(room_t *room, const char *name, bool is_given, step_t *step);

/* The names of those who have been given rights, by the world's files or since. The list is in the
 * step's scratch memory. The room must be in the world. */
char **rights_holders(const room_t *room, size_t *count, step_t *step);
