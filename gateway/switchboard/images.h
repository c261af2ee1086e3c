/* The world's images. A gateway has no world, so it asks the shards' desks for them, one desk after
 * another, and keeps each for a while. */
#pragma once

#include "gateway/switchboard.h"

typedef struct images images_t;

typedef enum {
    IMAGE_FOUND,
    IMAGE_UNKNOWN,
    IMAGE_UNAVAILABLE, /* No desk has answered, or too many images are awaited. */
} image_outcome_t;

/* `content` is borrowed, and NULL unless the image is found. It must not call back. */
typedef void (*image_callback_t)(void *context, image_outcome_t outcome, GBytes *content);

typedef struct image_wish image_wish_t;

/* Calls back once: at once, returning NULL; or later, and then the wish is gone. */
image_wish_t *switchboard_want_image(switchboard_t *board, const char *path,
                                     image_callback_t callback, void *context);
void image_wish_cancel(image_wish_t *wish);

/* The rest are for the switchboard. Every wish must be over before it frees them. */
images_t *images_new(switchboard_t *board);
void images_free(images_t *images);
void images_on_answer(images_t *images, const char *desk, const Warren__Image *image);

/* Does what is due, and returns the next deadline. */
int64_t images_wake(images_t *images);
