/* Which actors should go to which shard. Planning changes nothing. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"
#include "messages/admin.pb-c.h"

typedef struct {
    const char *address;
    uint32_t to;
} planned_move_t;

/* It owns all that it points to. */
typedef struct {
    arena_t *arena;
    GArray *moves;    /* Of planned_move_t, with a zone's rooms together. */
    GPtrArray *lines; /* Of Warren__MoveLine: the same, for people. */
    uint32_t rooms;
    uint32_t buckets;
} move_plan_t;

typedef struct {
    const directory_t *directory;
    const world_t *world;
    const Warren__Loads *loads;
    const uint32_t *targets; /* The shards that may be given something. At least one. */
    size_t target_count;
} move_survey_t;

/* These two send to the first target. */
move_plan_t *plan_room_move(const move_survey_t *survey, const char *room);
move_plan_t *plan_zone_move(const move_survey_t *survey, const char *zone);

/* Empties `shard`, which is not a target. */
move_plan_t *plan_drain(const move_survey_t *survey, uint32_t shard);

/* Sends each actor that has ever moved to where it should already be. It answers only if it is
 * there, so if all do, none is still in the file of a shard that it was leaving. */
move_plan_t *plan_roll_call(const move_survey_t *survey);

/* Evens out the targets with few moves: zones by their load, and accounts by their number. */
move_plan_t *plan_rebalance(const move_survey_t *survey);

void move_plan_free(move_plan_t *plan);
