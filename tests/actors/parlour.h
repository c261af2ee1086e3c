/* A world for furniture: a `parlour` of 8 by 5 tiles, entered at 0,0, with Ada in it. Down from it,
 * on another shard, is a `cellar` with no floor. parlour.c has the templates. */
#pragma once

#include "tests/support/puppet.h"

enum {
    TICK_MS = 500,
    CYCLE_MS = 2000,
    MOTION_SAVED_MS = 12000,
};

/* Each part is YAML for the inside of a flow collection, or NULL. */
typedef struct {
    const char *objects;
    const char *cellar_objects;
    const char *furniture_rules;
    const char *room;  /* More of the parlour's fields. Without it, it is a sandbox. */
    const char *floor; /* A scalar. */
} parlour_plan_t;

typedef struct {
    stage_t *stage;
    puppet_t *ada;
    unsigned motions;   /* The events that have been sent. */
    size_t last_moves;  /* In the last of them. */
    GHashTable *places; /* As the last `look` had them, by tag or id. */
} parlour_t;

char *parlour_world(parlour_plan_t plan);
parlour_t *parlour_new(parlour_plan_t plan);
#define parlour_with(yaml) parlour_new((parlour_plan_t){.objects = (yaml)})

void parlour_free(parlour_t *parlour);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(parlour_t, parlour_free)

/* Ada then connects again. `world` is as for stage_crash. */
void parlour_crash(parlour_t *parlour, const char *world);

/* Ada looks, and so reads all that has come. It gives "x,y,z" for a tag or an id. */
const char *parlour_place(parlour_t *parlour, const char *name);

#define assert_place(parlour, name, place) cr_assert_str_eq(parlour_place(parlour, name), place)

/* Returns, when the walk has just ended, all that the player read. */
const char *parlour_walk(puppet_t *player, int x, int y);

/* Lets time pass until something next moves. */
void parlour_await_motion(parlour_t *parlour);
