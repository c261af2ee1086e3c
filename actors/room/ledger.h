/* Writes a room's entries in the item ledger. Only room.c calls this, and no room reads them. */
#pragma once

#include "actors/room/room.h"

/* Records the item as it now is. `other` may be NULL. The caller saves the item in this step. */
void ledger_record(entity_t *item, cause_t cause, const entity_t *other, step_t *step);

/* As ledger_record, for an item that is about to stop existing. */
void ledger_record_end(entity_t *item, cause_t cause, const entity_t *other, step_t *step);
