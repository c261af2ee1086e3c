/* Short names for the behaviors of objects. */
#pragma once

#include "messages/content.pb-c.h"

#include <stdbool.h>

#define BEHAVIOR(name) WARREN__OBJECT__BEHAVIOR__##name

/* False for a NULL `item`. */
static inline bool item_def_behaves_as(const Warren__ItemDef *item,
                                       Warren__Object__Behavior behavior)
{
    return item != NULL && item->has_behavior && item->behavior == behavior;
}
