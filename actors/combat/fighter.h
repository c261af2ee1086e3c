/* Questions about a being as a fighter. Nothing here changes one. */
#pragma once

#include "actors/room/entity.h"

/* A creature's template, or a harmless one if that has left the world. */
const Warren__CreatureDef *fighter_template(const entity_t *creature);

bool fighter_has_role(const entity_t *being, Warren__Role role);

/* Present, and not about to die. `being` may be NULL. */
bool fighter_is_standing(const entity_t *being);

/* Whether a player with no link is down to the last point of health, which nothing can take. */
bool fighter_is_spared(const entity_t *being);

bool fighter_is_after(const entity_t *being, const entity_t *target);

/* The farther of their two bands. */
Warren__Band fighter_distance(const entity_t *one, const entity_t *other);

bool fighter_is_pinned(const world_t *world, const entity_t *being);
bool fighter_is_staggered(const world_t *world, const entity_t *being);
bool fighter_is_exposed(const entity_t *being, int64_t now_ms);
bool fighter_is_enraged(const entity_t *being);

/* Whether a player has chosen distance, by retreating or disengaging, and so closes on nobody. */
bool fighter_keeps_away(const entity_t *being);

/* Whether it is in its window to leave: a player's after disengaging, or a routed creature's. */
bool fighter_is_disengaging(const entity_t *being, int64_t now_ms);

/* Whether a creature is routed, and has not yet had its window to leave. */
bool fighter_is_fleeing(const entity_t *being, int64_t now_ms);

/* Whether a player is still paying for a failed attempt to disengage. */
bool fighter_is_off_balance(const entity_t *player, int64_t now_ms);

Warren__Vitals__Stance fighter_stance(const entity_t *being, const step_t *step);

/* Such as "5/8 hp". */
char *fighter_health_text(const entity_t *being, step_t *step);
