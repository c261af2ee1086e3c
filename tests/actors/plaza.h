/* A world for floors: it starts in a `plaza`, and north of that, on another shard, is a `lane`.
 *
 * Each player starts with 100 coins, a key and a bag. The furniture is listed in plaza.c. */
#pragma once

#include "tests/support/play.h"

enum {
    PLAZA_TICK_MS = 500
};

/* Any part may be NULL. */
typedef struct {
    const char *floor;   /* Rows, parted by slashes. */
    const char *entry;   /* "0, 0" unless given. */
    const char *objects; /* These are YAML for the inside of a flow collection. */
    const char *loot;
    const char *spawns;
    const char *grid;
    const char *pillar; /* The template of that name. It is a block, 2 high, unless given. */
} plaza_t;

char *plaza_world(plaza_t plaza);
stage_t *plaza_new(plaza_t plaza);

/* Crashes, and starts again with other files. Returns Ada, logged in again. */
puppet_t *plaza_rebuild(stage_t *stage, plaza_t plaza);

/* Types a command that must start a walk, and returns how many ticks pass before the player reads
 * `ending`. */
unsigned plaza_walk(puppet_t *player, const char *command, const char *ending);

/* Walks to a tile, and returns the ticks that it took. */
unsigned plaza_go(puppet_t *player, int x, int y);

void plaza_assert_at(puppet_t *player, int x, int y);

/* What clients are sent from now on. It must outlast the stage's use. */
typedef struct {
    unsigned motions; /* Events. */
    unsigned moves;
    int32_t last_z;
    GString *trail; /* Each move, as " x,y". */
} plaza_watch_t;

void plaza_watch(stage_t *stage, plaza_watch_t *watch);
