/* The actions of a floor and of furniture, as parts of rows in `action_table`. */
#pragma once

#include "cli/load/actions.h"

bool footwork_aim_stroll(const situation_t *situation, intent_t *intent);
bool footwork_aim_ride(const situation_t *situation, intent_t *intent);
bool footwork_aim_sit(const situation_t *situation, intent_t *intent);
bool footwork_aim_use(const situation_t *situation, intent_t *intent);
bool footwork_aim_teleport(const situation_t *situation, intent_t *intent);

bool footwork_can_walk(const outlook_t *outlook, const intent_t *intent);
bool footwork_can_approach(const outlook_t *outlook, const intent_t *intent);
bool footwork_can_sit(const outlook_t *outlook, const intent_t *intent);
bool footwork_can_use(const outlook_t *outlook, const intent_t *intent);
bool footwork_can_teleport(const outlook_t *outlook, const intent_t *intent);

/* Whether a pad's being in use, or the bot's own teleport, explains a `busy`. */
bool footwork_finds_pad_busy(const outlook_t *outlook);

/* One of a shelf, or NULL. On a floor it is the nearest of a few, so that a bot gets somewhere. */
const sight_t *footwork_pick_near(const situation_t *situation, shelf_t shelf);

/* What the bot must first walk to, or NULL if all that the action needs is within reach. */
const char *footwork_out_of_reach(const outlook_t *outlook, const intent_t *intent);

/* Aims at a next tile to which the way is sure to be clear. False if there is none. */
bool footwork_aim_one_step(const outlook_t *outlook, intent_t *intent);
