/* A room's count of what it has made and unmade. The audit balances these against what exists. */
#pragma once

#include "actors/room/room.h"

/* Each takes an item or a creature, without what it holds. */
void tally_count_created(room_t *room, const entity_t *entity);
void tally_count_destroyed(room_t *room, const entity_t *entity);

/* Mails the counts to the world, and forgets them. */
void tally_hand_in(room_t *room, step_t *step);
