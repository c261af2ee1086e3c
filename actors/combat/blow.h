/* One swing: whether it lands, what it does, and how it is told. */
#pragma once

#include "actors/room/entity.h"

/* All zero is a plain blow. */
typedef struct {
    int64_t accuracy_bonus;
    int64_t extra_percent; /* Of the damage. */
    const char *verb;      /* For a story's pattern, such as "{crush|crushes}". */
} blow_t;

/* Both must be standing. The victim may be gone afterwards. */
void blow_strike(room_t *room, entity_t *attacker, entity_t *victim, blow_t blow, step_t *step);
