/* What other rules may do to fighters, and ask of them. All of it is safe to call from any hook or
 * verb, tells the room what happens, and does nothing to a being that is not present. */
#pragma once

#include "actors/room/entity.h"

/* Why the one cannot attack the other, as a sentence for a player; or NULL. */
const char *fight_objection(const room_t *room, const entity_t *attacker, const entity_t *target);

/* Does nothing if there is an objection. A creature fights back at once, and a player as soon as
 * the attacker acts. */
void fight_start(room_t *room, entity_t *attacker, entity_t *target, step_t *step);

/* Takes a being out of the fight: it has no target, and is nobody's. Its enemies go on to whoever
 * else attacks them. */
void fight_stop(room_t *room, entity_t *being, step_t *step);

/* A creature brought to 0 dies at once, so check `is_gone`. A player dies in the room's next
 * `wake`, which is due at once. `source` may be NULL. */
void fight_harm(room_t *room, entity_t *victim, uint32_t amount, entity_t *source, step_t *step);
void fight_heal(room_t *room, entity_t *being, uint32_t amount, entity_t *source, step_t *step);

void fight_afflict(room_t *room, entity_t *being, const Warren__StatusDef *status, entity_t *source,
                   step_t *step);

/* Whether it is staggered or pinned. Turns pass only where a player is, so nothing holds a
 * creature in a room that has none. */
bool fight_is_held(const room_t *room, const entity_t *being);

/* Whether a creature is at or below its `flee_at`. */
bool fight_is_routed(const entity_t *creature);
