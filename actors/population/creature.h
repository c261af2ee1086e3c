/* The beginning and the end of a creature. Each is one durable step with its tallies, its
 * belongings and its place in a spawn group. */
#pragma once

#include "actors/room/chance.h"
#include "actors/room/items.h"

/* What a creature comes of. Either may be NULL. */
typedef struct {
    const Warren__SpawnDef *spawn;
    const char *encounter;
} origin_t;

/* Makes one with its kit, and tells the room and the families. NULL if the room has too many. */
entity_t *creature_make(room_t *room, const Warren__CreatureDef *def, origin_t origin,
                        chance_t *chance, step_t *step);

/* Drops what it carries and its loot, under the killer's claim if that is a player, and ends it.
 * The caller has told of the death, and has told the families. `killer` may be NULL. */
void creature_die(room_t *room, entity_t *creature, const entity_t *killer, step_t *step);

/* Ends one with all that it carries, and tells the room that it has gone. */
void creature_clear_away(room_t *room, entity_t *creature, step_t *step);

/* The group that made it. NULL if none did, or that has left the world. */
const spawn_site_t *creature_spawn_site(const room_t *room, const entity_t *creature);
