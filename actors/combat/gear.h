/* What is wielded and worn: how it protects, and how it wears out. Only players' gear wears. */
#pragma once

#include "actors/room/entity.h"

/* What a being has equipped, in the order of the slots. */
entity_list_t gear_of(const entity_t *being, step_t *step);

/* What its hide and its gear would stop of a blow of that type, which may be NULL. */
int64_t gear_armour(const entity_t *being, const char *damage_type, step_t *step);

/* Returns what gets through the hide and the gear. Each piece wears by what it stops. */
int64_t gear_absorb(room_t *room, entity_t *being, int64_t damage, const char *damage_type,
                    step_t *step);

void gear_wear(room_t *room, entity_t *item, int64_t amount);

/* Destroys what has worn out. What it held stays with the being. */
void gear_discard_broken(room_t *room, entity_t *being, step_t *step);
