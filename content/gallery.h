/* A world's `art`: checks it, puts it in the form that clients get, and keeps its images. */
#pragma once

#include "messages/arena.h"
#include "messages/content.pb-c.h"
#include "messages/problems.h"

typedef struct gallery gallery_t;

/* `path` is the world's. Colours become #rrggbb, and each `image` its path on the web port. */
gallery_t *gallery_read(const char *path, Warren__WorldFile *content, arena_t *arena,
                        problems_t *problems);
void gallery_free(gallery_t *gallery);

/* By its path on the web port. NULL if no art has it. */
GBytes *gallery_image(const gallery_t *gallery, const char *path);

/* The files that the images were read from. The caller owns the list, but not its strings. */
GList *gallery_files(const gallery_t *gallery);

struct world;
const gallery_t *world_gallery(const struct world *world);
