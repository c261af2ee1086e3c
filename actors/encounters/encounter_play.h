/* Makes an encounter happen. */
#pragma once

#include "actors/encounters/encounter_table.h"

/* `player` set it off. All that it brings is tagged with one id, which no other has had. */
void encounter_play(room_t *room, entity_t *player, encounter_t encounter, chance_t *chance,
                    step_t *step);
