/* Ways to play: where bots start, and how often they do each action. A new one is a row. */
#pragma once

#include "cli/load/actions.h"

typedef struct scenario scenario_t;
struct scenario {
    const char *name;
    const char *summary;
    /* How well a room suits it as a start: the higher the better, and 0 for not at all. */
    uint32_t (*rate_room)(const Warren__RoomLine *room);
    /* The same, for rooms to use once those are full. May be NULL. */
    uint32_t (*rate_spare_room)(const Warren__RoomLine *room);
    /* What a world lacks if no room suits; NULL if any room will do once those are full. */
    const char *needs;
    uint32_t per_room;    /* The default. */
    bool alternates_loot; /* Every other starting room has loot, while they last. */
    /* A bot moves one unit at a time, and skips its turns until it has its reply. So the effect of
     * every request can be known. */
    bool is_careful;
    bool has_parts; /* Some of its bots fight, run, wander or teleport, where the world allows. */
    /* Chooses in place of the weights, if it is not NULL. */
    bool (*tactics)(const situation_t *situation, intent_t *intent);
    uint8_t weights[ACTION_COUNT];
    const scenario_t *const *cast; /* Each bot's part, if a file has given them. */
    char *const *start_rooms;      /* If there are any, it starts in no others. */
    size_t start_room_count;
};

/* Ends with a row that has no name. */
extern const scenario_t scenarios[];

/* In any letter case. NULL if there is none. */
const scenario_t *scenario_find(const char *name);

/* What the bot of that index plays: `scenario` itself, unless it has a part of its own. */
const scenario_t *scenario_part(const scenario_t *scenario, const atlas_t *atlas, uint32_t player);

/* Whether its bots need exits. */
bool scenario_walks(const scenario_t *scenario);

/* Picks among the actions that can be done. False if none can. A bot sees its teleport out,
 * and walks to what is out of reach. */
bool scenario_choose(const scenario_t *scenario, const situation_t *situation, intent_t *intent);
