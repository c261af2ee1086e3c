/* The world's rooms as the server lists them, by id. */
#pragma once

#include "messages/admin.pb-c.h"

#include <glib.h>
#include <stdbool.h>

typedef struct atlas atlas_t;

/* Borrows `rooms`. */
atlas_t *atlas_new(const Warren__RoomList *rooms);
void atlas_free(atlas_t *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(atlas_t, atlas_free)

/* Both are false for a room that is not listed. */
bool atlas_is_dead_end(const atlas_t *atlas, const char *room);
bool atlas_shards_differ(const atlas_t *atlas, const char *room, const char *other_room);
