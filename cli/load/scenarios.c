#include "cli/load/scenarios.h"

#include "cli/load/tactics.h"

/* Of every so many bots, one fights and one is pursued. */
enum {
    TROUPE = 6,
    TROUPE_FIGHTER = 1,
    TROUPE_LURE = 2,
};

enum {
    SCENARIO_CHAT,
    SCENARIO_ROAM,
    SCENARIO_ITEMS,
    SCENARIO_COMBAT,
    SCENARIO_PURSUIT,
    SCENARIO_MIXED,
};

static uint32_t rate_by_peace(const Warren__RoomLine *room)
{
    return room->foes == 0;
}

static uint32_t rate_by_foes(const Warren__RoomLine *room)
{
    return room->foes;
}

static uint32_t rate_by_pursuers(const Warren__RoomLine *room)
{
    return room->pursuers > 0 && room->exits > 0 ? 1 + (room->crossings > 0) : 0;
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
    [SCENARIO_CHAT] =
        {
            .name = "chat",
            .summary = "Stay in one room and say 40-byte lines",
            .per_room = 20,
            .rate_room = rate_by_peace,
            .weights = {[ACTION_SAY] = 1},
        },
    [SCENARIO_ROAM] =
        {
            .name = "roam",
            .summary = "Walk from room to room, across shards",
            .per_room = 1,
            .rate_room = rate_by_exits,
            .needs = "an exit",
            .weights = {[ACTION_GO] = 1},
        },
    [SCENARIO_ITEMS] =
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
    [SCENARIO_COMBAT] =
        {
            .name = "combat",
            .summary = "Find creatures, fight them and use their loot",
            .per_room = 1,
            .rate_room = rate_by_foes,
            .needs = "a creature that can be fought",
            .tactics = tactics_fight,
        },
    [SCENARIO_PURSUIT] =
        {
            .name = "pursuit",
            .summary = "Provoke creatures and run from them, across shards",
            .per_room = 1,
            .rate_room = rate_by_pursuers,
            .needs = "both an exit and a creature that gives chase",
            .tactics = tactics_lure,
        },
    [SCENARIO_MIXED] =
        {
            .name = "mixed",
            .summary = "Talk, walk and handle things, while some fight or run",
            .has_fighters = true,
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

const scenario_t *scenario_part(const scenario_t *scenario, const atlas_t *atlas, uint32_t player)
{
    if (!scenario->has_fighters) {
        return scenario;
    }
    if (player % TROUPE == TROUPE_FIGHTER && atlas_has_prey(atlas, PREY_FOES)) {
        return &scenarios[SCENARIO_COMBAT];
    }
    if (player % TROUPE == TROUPE_LURE && atlas_has_prey(atlas, PREY_PURSUERS)) {
        return &scenarios[SCENARIO_PURSUIT];
    }
    return scenario;
}

bool scenario_walks(const scenario_t *scenario)
{
    return scenario->weights[ACTION_GO] > 0 || scenario->tactics != NULL;
}

bool scenario_choose(const scenario_t *scenario, const situation_t *situation, intent_t *intent)
{
    if (scenario->tactics != NULL) {
        return scenario->tactics(situation, intent);
    }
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
