#include "cli/load/scenarios.h"

static uint32_t rate_alike(G_GNUC_UNUSED const Warren__RoomLine *room)
{
    return 1;
}

static uint32_t rate_by_exits(const Warren__RoomLine *room)
{
    return room->exits > 0;
}

static uint32_t rate_by_loot(const Warren__RoomLine *room)
{
    return room->loot;
}

static uint32_t rate_by_exits_then_loot(const Warren__RoomLine *room)
{
    return room->exits > 0 ? 1 + MIN(room->loot, 1) : 0;
}

const scenario_t scenarios[] = {
    {
        .name = "chat",
        .summary = "Stay in one room and say 40-byte lines",
        .per_room = 20,
        .rate_room = rate_alike,
        .weights = {[DEED_SAY] = 1},
    },
    {
        .name = "roam",
        .summary = "Walk from room to room, across shards",
        .per_room = 1,
        .rate_room = rate_by_exits,
        .needs = "an exit",
        .weights = {[DEED_GO] = 1},
    },
    {
        .name = "items",
        .summary = "Pick up, drop, pack, unpack and give things",
        .per_room = 2,
        .rate_room = rate_by_loot,
        .needs = "loot that can be picked up",
        .weights =
            {[DEED_GET] = 4, [DEED_DROP] = 4, [DEED_PUT] = 2, [DEED_UNPACK] = 2, [DEED_GIVE] = 1},
    },
    {
        .name = "mixed",
        .summary = "Talk, walk, look around and handle things",
        .per_room = 4,
        .rate_room = rate_by_exits_then_loot,
        .weights = {[DEED_LOOK] = 10,
                    [DEED_SAY] = 25,
                    [DEED_EMOTE] = 4,
                    [DEED_TELL] = 4,
                    [DEED_WHO] = 1,
                    [DEED_INVENTORY] = 4,
                    [DEED_GO] = 20,
                    [DEED_GET] = 12,
                    [DEED_DROP] = 12,
                    [DEED_PUT] = 3,
                    [DEED_UNPACK] = 3,
                    [DEED_GIVE] = 2},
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
    int32_t total = 0;
    for (deed_kind_t kind = 0; kind < DEED_COUNT; kind++) {
        int32_t weight = scenario->weights[kind];
        intent_t candidate;
        if (weight == 0 || !deed_aim(kind, situation, &candidate)) {
            continue;
        }
        total += weight;
        if (g_rand_int_range(situation->dice, 0, total) < weight) {
            *intent = candidate;
        }
    }
    return total > 0;
}
