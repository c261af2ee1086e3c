/* The invariants of furniture, trades and keepsakes. furnished_world.c says what they rest on. */
#pragma once

#include "tests/simulator/truth.h"

/* The caller frees it with g_free(). */
struct furnished *furnished_new(void);

void furnished_check(sim_t *sim, const reality_t *reality);

/* The template of a room, which a player may have built. */
const Warren__RoomDef *furnished_room_def(const sim_t *sim, const char *id);

/* Whether the run's clocks are near enough to each other for its teleports and holds to end. */
bool furnished_can_settle(const sim_t *sim);

/* A teleport, a steered walk or a hold on a pad that is not yet over, or NULL. */
const char *furnished_find_unrest(sim_t *sim);
