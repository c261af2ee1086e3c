/* An object as players see it. */
#pragma once

#include "actors/room/entity.h"

/* NULL for an item that is no furniture and cannot be used. */
Warren__Object *view_object(const entity_t *item, step_t *step);
