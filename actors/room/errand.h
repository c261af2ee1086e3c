/* Tells those who wait how a player's journey ended. */
#pragma once

#include "actors/room/entity.h"

typedef struct {
    Warren__Code code;
    const char *reason;      /* NULL for the usual words for the code. */
    Warren__Event *snapshot; /* Of the new room, or NULL. */
} outcome_t;

/* `errand` may be NULL. */
void errand_conclude(room_t *room, entity_t *player, const Warren__Errand *errand,
                     outcome_t outcome, step_t *step);
