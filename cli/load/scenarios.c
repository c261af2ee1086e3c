#include "cli/load/scenarios.h"

#include "cli/load/footwork.h"
#include "cli/load/tactics.h"

enum {
    SCENARIO_CHAT,
    SCENARIO_ROAM,
    SCENARIO_ITEMS,
    SCENARIO_COMBAT,
    SCENARIO_PURSUIT,
    SCENARIO_GRID,
    SCENARIO_TELEPORT,
    SCENARIO_MIXED,
};

/* Of every `troupe` bots, the one at `place` plays that part, if the world has its prey. */
static const struct {
    uint32_t troupe;
    uint32_t place;
    prey_t prey;
    size_t scenario;
} parts[] = {
    {6, 1, PREY_FOES, SCENARIO_COMBAT},
    {6, 2, PREY_PURSUERS, SCENARIO_PURSUIT},
    {12, 3, PREY_PADS, SCENARIO_TELEPORT},
    {12, 4, PREY_FLOORS, SCENARIO_GRID},
};

static uint32_t rate_by_peace(const Warren__RoomLine *room)
{
    return room->foes == 0;
}

/* A floor may send its own events, and makes others larger. */
static uint32_t rate_by_quiet(const Warren__RoomLine *room)
{
    return room->foes == 0 && room->tiles == 0;
}

static uint32_t rate_by_floor(const Warren__RoomLine *room)
{
    return room->tiles > 0 ? 1 + room->pastimes : 0;
}

/* Best is where any pad will take a bot to another shard. */
static uint32_t rate_by_pads(const Warren__RoomLine *room)
{
    return room->pads > 0 ? 1U + (room->pads_across > 0) + (room->pads_across == room->pads) : 0;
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
            .rate_room = rate_by_quiet,
            .rate_spare_room = rate_by_peace,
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
    [SCENARIO_GRID] =
        {
            .name = "grid",
            .summary = "Walk on floors, sit, ride rollers and use dice and lamps",
            .per_room = 4,
            .rate_room = rate_by_floor,
            .needs = "a floor",
            .tactics = tactics_wander,
        },
    [SCENARIO_TELEPORT] =
        {
            .name = "teleport",
            .summary = "Use teleport pads, across shards",
            .per_room = 2,
            .rate_room = rate_by_pads,
            .needs = "a teleport pad that is paired",
            .tactics = tactics_teleport,
        },
    [SCENARIO_MIXED] =
        {
            .name = "mixed",
            .summary = "Talk, walk and handle things, while some play the other parts",
            .has_parts = true,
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
    if (scenario->cast != NULL) {
        return scenario->cast[player];
    }
    for (size_t i = 0; scenario->has_parts && i < G_N_ELEMENTS(parts); i++) {
        if (player % parts[i].troupe == parts[i].place && atlas_has_prey(atlas, parts[i].prey)) {
            return &scenarios[parts[i].scenario];
        }
    }
    return scenario;
}

bool scenario_walks(const scenario_t *scenario)
{
    return scenario->weights[ACTION_GO] > 0 || scenario->tactics == tactics_fight ||
           scenario->tactics == tactics_lure;
}

static bool choose_freely(const scenario_t *scenario, const situation_t *situation,
                          intent_t *intent)
{
    if (scenario->tactics != NULL) {
        return scenario->tactics(situation, intent);
    }
    if (situation->wants_handoff && scenario->weights[ACTION_GO] > 0 &&
        action_aim_across(situation, intent)) {
        return true;
    }
    return action_aim_any(scenario->weights, situation, intent);
}

static bool keeps_still(const situation_t *situation)
{
    return situation->still_rooms != NULL &&
           g_hash_table_contains(situation->still_rooms, outlook_room(situation->outlook));
}

bool scenario_choose(const scenario_t *scenario, const situation_t *situation, intent_t *intent)
{
    if (outlook_is_teleporting(situation->outlook)) {
        return action_aim(ACTION_SCORE, situation, intent);
    }
    if (!choose_freely(scenario, situation, intent)) {
        return false;
    }
    const char *far_off = footwork_out_of_reach(situation->outlook, intent);
    if (far_off != NULL) {
        *intent = (intent_t){.kind = ACTION_APPROACH, .target = far_off};
    }
    if (action_table[intent->kind].walks && keeps_still(situation)) {
        return action_aim(ACTION_GO, situation, intent);
    }
    return true;
}
