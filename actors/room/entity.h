/* Questions about entities. Nothing here changes one. */
#pragma once

#include "actors/room/room.h"

/* In a step's scratch memory. */
typedef struct {
    entity_t **entities;
    size_t count;
} entity_list_t;

bool entity_is_player(const entity_t *entity);
bool entity_is_awake(const entity_t *entity);
bool entity_is_container(const entity_t *entity);

/* Whether `entity` is `outer`, or is inside it at any depth. */
bool entity_is_within(const entity_t *entity, const entity_t *outer);

/* The player or the thing on the floor that `entity` is within. */
const entity_t *entity_outermost(const entity_t *entity);

/* The player who carries `entity`, or is it. NULL if it is the floor or lies on it. */
const entity_t *entity_bearer(const entity_t *entity);

/* The template's name, or the stored one if there is no template. */
char *entity_name(const entity_t *entity);

Warren__PlayerState *player_state(const entity_t *player);

/* The player's connection. It borrows from the player. */
Warren__Link player_link(const entity_t *player);

entity_list_t entity_list(const GQueue *queue, step_t *step);

/* The entities of `queue`, then all inside them, level by level. */
entity_list_t entity_forest(const GQueue *queue, step_t *step);

/* `entity`, then all inside it, level by level. */
entity_list_t entity_tree(entity_t *entity, step_t *step);

/* The stack in `queue` that `quantity` more of `def` can join, other than `except`; or NULL. */
entity_t *entity_stack_for(const GQueue *queue, const Warren__ItemDef *def, uint32_t quantity,
                           const entity_t *except);
