/* Which room each bot starts in. */
#pragma once

#include "cli/load/scenarios.h"

/* One room id for each player, borrowed from `rooms`.
 *
 * The rooms that suit the scenario best get `per_room` players each, the shards and their zones
 * taking turns. If rooms run out, the rest are shared among them. No room gets more than its
 * capacity. A scenario's parts are seated as their own scenarios have it. Fails if no room
 * suits, or if the players do not fit. */
GPtrArray *seating_plan(const Warren__RoomList *rooms, const scenario_t *scenario, uint32_t players,
                        uint32_t per_room, GError **error);
