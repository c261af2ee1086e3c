/* Rolls a room's encounter table. Nothing here changes the room. */
#pragma once

#include "actors/room/chance.h"
#include "actors/room/entity.h"

/* The entries that make up one encounter, in a step's scratch memory. */
typedef struct {
    const Warren__EncounterEntryDef **entries;
    size_t count;
} encounter_t;

/* Entries that would do nothing are left out. Under high threat, a result with neither a fight nor
 * damage is rolled once more. */
encounter_t encounter_table_roll(const room_t *room, const entity_t *player, chance_t *chance,
                                 step_t *step);
