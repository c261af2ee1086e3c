/* Who fights whom, beyond what fight.h offers. */
#pragma once

#include "actors/room/entity.h"

/* As fight_start, but it alerts nobody, and returns whether a fight has begun. A target that
 * `is_caught` is engaged at once, and so before the story tells of its vitals. */
bool targets_open_fight(room_t *room, entity_t *attacker, entity_t *target, bool is_caught,
                        step_t *step);

/* `attacker` has acted against `being`, who gets no rest, and fights back unless it has a target or
 * has just disengaged. */
void targets_provoke(room_t *room, entity_t *being, const entity_t *attacker, step_t *step);

/* Forgets a being's own target. Others keep theirs on it. */
void targets_drop(room_t *room, entity_t *being, const step_t *step);

/* Forgets all that a being's record says about this room. */
void targets_forget_room(room_t *room, entity_t *being);

/* Has a creature whose target is spared go on to another who attacks it, if there is one. */
void targets_pass_over_spared(room_t *room, entity_t *creature, step_t *step);

/* The nearest of those who have `being` as their target, or NULL. */
entity_t *targets_attacker_of(const room_t *room, const entity_t *being, step_t *step);

/* Has an idle creature that might join or pick a fight look about it after a beat. */
void targets_alert(room_t *room, entity_t *creature, const step_t *step);
void targets_alert_all(room_t *room, const step_t *step);
