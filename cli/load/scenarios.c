#include "cli/load/scenarios.h"

static uint32_t rate_alike(G_GNUC_UNUSED const Warren__RoomLine *room)
{
    return 1;
}

static uint32_t rate_by_exits(const Warren__RoomLine *room)
{
    return (uint32_t)(room->exits > 0) + (room->crossings > 0);
}

static uint32_t rate_by_loot(const Warren__RoomLine *room)
{
    return room->loot;
}

const scenario_t scenarios[] = {
    {
        .name = "chat",
        .summary = "Stay in one room and say 40-byte lines",
        .per_room = 20,
        .rate_room = rate_alike,
        .weights = {[ACTION_SAY] = 1},
    },
    {
        .name = "roam",
        .summary = "Walk from room to room, across shards",
        .per_room = 1,
        .rate_room = rate_by_exits,
        .needs = "an exit",
        .weights = {[ACTION_GO] = 1},
    },
    {
        .name = "items",
        .summary = "Pick up, drop, pack, unpack and give things",
        .per_room = 2,
        .rate_room = rate_by_loot,
        .needs = "loot that can be picked up",
        .weights = {[ACTION_GET] = 4,
                    [ACTION_DROP] = 4,
                    [ACTION_PUT] = 2,
                    [ACTION_UNPACK] = 2,
                    [ACTION_GIVE] = 1},
    },
    {
        .name = "mixed",
        .summary = "Talk, walk, look around and handle things",
        .per_room = 4,
        .rate_room = rate_by_exits,
        .alternates_loot = true,
        .weights = {[ACTION_LOOK] = 10,
                    [ACTION_SAY] = 25,
                    [ACTION_EMOTE] = 4,
                    [ACTION_TELL] = 4,
                    [ACTION_WHO] = 1,
                    [ACTION_INVENTORY] = 4,
                    [ACTION_GO] = 20,
                    [ACTION_GET] = 12,
                    [ACTION_DROP] = 12,
                    [ACTION_PUT] = 3,
                    [ACTION_UNPACK] = 3,
                    [ACTION_GIVE] = 2},
    },
    {0},
};

const scenario_t *scenario_find(const char *name)
{
    for (const scenario_t *scenario = scenarios; scenario->name != NULL; scenario++) {
        if (g_ascii_strcasecmp(scenario->name, name) == 0) {
            return scenario;
        }
    }
    return NULL;
}

bool scenario_choose(const scenario_t *scenario, const situation_t *situation, intent_t *intent)
{
    if (situation->wants_handoff && scenario->weights[ACTION_GO] > 0 &&
        action_aim_across(situation, intent)) {
        return true;
    }
    int32_t total = 0;
    for (action_kind_t kind = 0; kind < ACTION_COUNT; kind++) {
        int32_t weight = scenario->weights[kind];
        intent_t candidate;
        if (weight == 0 || !action_aim(kind, situation, &candidate)) {
            continue;
        }
        total += weight;
        if (g_rand_int_range(situation->dice, 0, total) < weight) {
            *intent = candidate;
        }
    }
    return total > 0;
}
