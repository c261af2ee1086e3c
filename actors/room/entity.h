/* Questions about entities. Nothing here changes one. */
#pragma once

#include "actors/room/room.h"

/* In a step's scratch memory. */
typedef struct {
    entity_t **entities;
    size_t count;
} entity_list_t;

bool entity_is_player(const entity_t *entity);
bool entity_is_creature(const entity_t *entity); /* NPCs too. */
bool entity_is_item(const entity_t *entity);
bool entity_is_awake(const entity_t *entity);
bool entity_is_container(const entity_t *entity);

/* Whether `entity`, which may be NULL, is a being that others see: not gone, and not asleep. */
bool entity_is_present(const entity_t *entity);

/* Whether `entity` is `outer`, or is inside it at any depth. */
bool entity_is_within(const entity_t *entity, const entity_t *outer);

/* The being or the thing on the floor that `entity` is within. */
const entity_t *entity_outermost(const entity_t *entity);

/* The being that carries `entity`, or is it. NULL if it is the floor or lies on it. */
const entity_t *entity_bearer(const entity_t *entity);

/* The template's name, or the stored one if there is no template. */
char *entity_name(const entity_t *entity);

const Warren__PlayerState *player_state(const entity_t *player);
const Warren__FighterState *fighter_state(const entity_t *being);
const Warren__CreatureState *creature_state(const entity_t *creature);
const Warren__ItemState *item_state(const entity_t *item); /* Never NULL. */

/* NULL unless it stands or lies on a tile. */
const Warren__Spot *entity_spot(const entity_t *entity);

/* Whom a being fights, if that one is present; or NULL. */
entity_t *entity_target(const room_t *room, const entity_t *being);

/* Whether a being has a target or is one. It looks at every being in the room. */
bool entity_is_in_a_fight(const room_t *room, const entity_t *being);

/* The id of the player who alone may take an item just now, or NULL. */
const char *entity_claimant(const entity_t *item, int64_t now_ms);

/* What a being has equipped in that slot, or NULL. */
entity_t *entity_in_slot(const entity_t *being, Warren__Slot slot);

/* The player's connection. It borrows from the player. */
Warren__Link player_link(const entity_t *player);

entity_list_t entity_list(const GQueue *queue, step_t *step);

entity_list_t entity_list_copy(entity_list_t list, step_t *step);

/* Those that pass, in order. It reuses the list. */
entity_list_t entity_list_filter(entity_list_t list, bool (*passes)(const entity_t *entity));

/* All who are present: players who are awake, those who linger, and creatures. */
entity_list_t entity_beings(const room_t *room, step_t *step);

/* The entities of `queue`, then all inside them, level by level. */
entity_list_t entity_forest(const GQueue *queue, step_t *step);

/* `entity`, then all inside it, level by level. */
entity_list_t entity_tree(entity_t *entity, step_t *step);

/* The stack in `queue` that `quantity` more of `def` can join, other than `except`; or NULL.
 * Nothing joins a stack that is equipped, or that was dropped under a claim. On a floor of tiles,
 * only one on the tile `at` will do; elsewhere `at` is NULL. */
entity_t *entity_stack_for(const GQueue *queue, const Warren__ItemDef *def, uint32_t quantity,
                           const Warren__Spot *at, const entity_t *except);
