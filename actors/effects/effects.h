/* What objects, dialogues and scripts make happen. docs/interactables.md is the manual.
 *
 * A new kind is a case in EffectDef, a function in effect_kinds.h, and a row in effects.c. */
#pragma once

#include "actors/room/family.h"

extern const family_t effects_family;

/* Runs, in order, those whose conditions hold when their turn comes. Returns NULL, and the step is
 * then durable if any ran. Or returns why one failed, as a sentence for a player, and nothing has
 * changed or been told. `source`, which the target `self` names, and `player` may be NULL. */
const char *effects_run(room_t *room, Warren__EffectDef *const *effects, size_t count,
                        entity_t *source, entity_t *player, step_t *step);

/* `effect` has passed the checks of content. */
bool effects_need_player(const Warren__EffectDef *effect);
