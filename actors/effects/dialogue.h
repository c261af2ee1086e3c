/* Conversations. A player's place in one is a part of the player's record, and holds only in the
 * room where it began. */
#pragma once

#include "actors/verbs/verb.h"

/* It keeps speakers from leaving, so it comes before roaming. */
extern const family_t dialogue_family;

/* Shows a dialogue, in place of any that the player was in. `speaker` is a creature, an object or
 * NULL. Returns NULL, or why it cannot. */
const char *dialogue_begin(room_t *room, entity_t *player, const char *id, const entity_t *speaker,
                           step_t *step);

void verb_talk(deed_t *deed);
void verb_answer(deed_t *deed);
