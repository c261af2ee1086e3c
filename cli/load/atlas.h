/* The world's rooms as the server lists them, by id. */
#pragma once

#include "messages/admin.pb-c.h"

#include <glib.h>
#include <stdbool.h>

/* What bots go in search of. */
typedef enum {
    PREY_FOES,
    PREY_PURSUERS,
    PREY_FLOORS,
    PREY_PADS,
    PREY_COUNT,
} prey_t;

typedef struct atlas atlas_t;

/* Borrows `rooms`. */
atlas_t *atlas_new(const Warren__RoomList *rooms);
void atlas_free(atlas_t *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(atlas_t, atlas_free)

/* Whether any room is its lair. */
bool atlas_has_prey(const atlas_t *atlas, prey_t prey);

/* These are false for a room that is not listed. */
bool atlas_is_lair(const atlas_t *atlas, prey_t prey, const char *room);
bool atlas_is_dead_end(const atlas_t *atlas, const char *room);
bool atlas_shards_differ(const atlas_t *atlas, const char *room, const char *other_room);
