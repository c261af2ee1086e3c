/* A titled list, as the body of a reply. It is in the step's scratch memory, and borrows its texts.
 */
#pragma once

#include "actors/step.h"

/* An empty one, with space for `capacity` lines. */
Warren__Catalogue *catalogue_new(const char *title, size_t capacity, step_t *step);

/* The same, and makes it the body of `reply`. */
Warren__Catalogue *catalogue_in_reply(Warren__Reply *reply, const char *title, size_t capacity,
                                      step_t *step);

void catalogue_add(Warren__Catalogue *catalogue, const char *id, const char *text, step_t *step);
