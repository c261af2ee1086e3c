/* What each side of an open trade offers. Every change begins a new round, in which nobody has
 * accepted, and is told to both. */
#pragma once

#include "actors/room/entity.h"

enum {
    OFFER_LOTS_MAX = 50
};

/* How much of an item its carrier offers. */
uint32_t offers_quantity(const entity_t *player, const entity_t *item);

/* With 0, the item is no longer offered. */
void offers_set(room_t *room, entity_t *player, entity_t *item, uint32_t quantity, step_t *step);

/* Notices offered things that have changed, and takes out those that can no longer be given. */
void offers_review(room_t *room, entity_t *player, step_t *step);

/* Both offers, with all that is inside them. */
Warren__Catalogue *offers_view(const room_t *room, const entity_t *player, step_t *step);
