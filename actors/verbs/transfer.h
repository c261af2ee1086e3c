/* Moving one item within a room: the limits that apply, stacks, and the event. */
#pragma once

#include "actors/verbs/verb.h"

typedef struct {
    Warren__ItemChange__Cause cause; /* JUNK destroys instead of moving. */
    entity_t *to;                    /* NULL is the floor. */
    const entity_t *other;           /* Named in the event; may be NULL. */
} transfer_t;

/* Whether `quantity` of the item can go there. If not, the deed's reply says why. */
bool transfer_check(deed_t *deed, const transfer_t *transfer, entity_t *item, uint32_t quantity);

/* Follows a successful check. `item` may then be gone. */
void transfer_apply(deed_t *deed, const transfer_t *transfer, entity_t *item, uint32_t quantity);
