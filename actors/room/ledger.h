/* Writes a room's entries in the item ledger. Only items.c calls this, and no room reads them. */
#pragma once

#include "actors/room/items.h"

/* Records the item as it now is. `other` may be NULL. */
void ledger_record(room_t *room, entity_t *item, cause_t cause, const entity_t *other,
                   step_t *step);

/* As ledger_record, for an item that is about to stop existing. */
void ledger_record_end(room_t *room, entity_t *item, cause_t cause, const entity_t *other,
                       step_t *step);
