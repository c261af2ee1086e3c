/* Why a teleport does not begin, or does not end as it should. */
#pragma once

#include "actors/room/entity.h"

typedef enum {
    SNAG_NONE,
    SNAG_UNDER_WAY,
    SNAG_FIGHT,
    SNAG_HELD_FAST,
    SNAG_NOT_PAIRED,
    SNAG_NO_PATH,
    SNAG_PAD_IN_USE,
    SNAG_PAD_MOVED,
    SNAG_FAR_PAD_IN_USE,
    SNAG_FAR_PAD_GONE,
    SNAG_UNREACHABLE,
    SNAG_FULL,
    SNAG_CLOSED,
    SNAG_WALKED_OFF,
    SNAG_LAPSED,
} snag_t;

Warren__Code snag_code(snag_t snag);
const char *snag_words(snag_t snag);

/* An occurrence for the player alone. */
void snag_tell(entity_t *player, snag_t snag, step_t *step);
