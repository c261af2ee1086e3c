/* Where clients find a world's images. The path follows from the bytes alone, so every process
 * agrees on it and its meaning never changes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    IMAGE_KIB_MAX = 1024,
    WORLD_IMAGES_MIB_MAX = 64,
};

/* Such as /art/HASH.png; the caller owns it. NULL unless the bytes start as a PNG, JPEG, WebP or
 * GIF does. */
char *image_path_of(const void *bytes, size_t size);

/* Whether some image could have this path. */
bool image_path_is_valid(const char *path);
