/* The world that a process serves just now, and where its files are. A reload replaces it. Each
 * user holds the world that it took, so an old one lasts until the last of them has moved on.
 *
 * Threads: any thread may call anything. */
#pragma once

#include "content/world.h"

typedef struct edition edition_t;

/* Holds `world`, and copies `path`. */
edition_t *edition_new(const world_t *world, const char *path);

/* `edition` may be NULL. */
void edition_free(edition_t *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(edition_t, edition_free)

const char *edition_path(const edition_t *edition);

/* The caller lets go of it with world_free. */
world_t *edition_take(edition_t *edition);

/* Cheap. The caller must hold `world`. */
bool edition_has(const edition_t *edition, const world_t *world);

/* Holds `world` in place of the last. */
void edition_put(edition_t *edition, const world_t *world);
