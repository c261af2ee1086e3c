/* A world's templates, checked and complete.
 *
 * Defaults are filled in: the world has a name and a start; every room has a name, a zone and
 * `reset_every_millis`; every zone that a room names exists; every item has a name. Every
 * reference resolves, and every string is valid UTF-8 with no control characters but newline
 * and tab. No text is empty or ends in a newline, and ids, names and keywords are single lines.
 *
 * Threads: immutable once loaded, so any thread may read it. */
#pragma once

#include "messages/content.pb-c.h"
#include "messages/problems.h"

#include <glib.h>

enum {
    CONTAINER_DEPTH_MAX = 8, /* Containers around any one thing. */
    STACK_QUANTITY_MAX = 1000000000,
    ROOM_ITEMS_MAX = 5000, /* On one room's floor, the contents of containers included. */
    CONTENT_ID_BYTES_MAX = 64,
    CONTENT_LINE_BYTES_MAX = 512, /* A name or a keyword. */
    CONTENT_TEXT_BYTES_MAX = 32768,
    RESET_EVERY_MIN_MS = 1000,
};

/* The zone of the rooms that name none. */
#define DEFAULT_ZONE_ID "default"

typedef struct world world_t;

/* Loads a folder or one file. On failure the error gives every problem, one
 * `file:line: message` a line. */
world_t *world_load(const char *path, GError **error);

/* As world_load, but it always returns what it could read, and adds the problems to `problems`.
 * If there are any, the world is good only for counting what is in it. */
world_t *world_read(const char *path, problems_t *problems);

void world_free(world_t *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(world_t, world_free)

/* All files merged, in the order of their paths. */
const Warren__WorldFile *world_content(const world_t *world);

/* NULL for an unknown id. */
const Warren__ZoneDef *world_zone(const world_t *world, const char *id);
const Warren__RoomDef *world_room(const world_t *world, const char *id);
const Warren__ItemDef *world_item(const world_t *world, const char *id);
