/* Ada and a wolf in its den, with a road to run down: the scene of the tests of pursuit. */
#pragma once

#include "tests/support/inspect.h"
#include "tests/support/puppet.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    TRIES_MAX = 60,
};

/* Traits for the wolf. */
#define STOUT "hp: 500, flee_at: 0, "
#define SHORT STOUT "pursuit: {mode: short}"
#define LONG STOUT "pursuit: {mode: long}"

typedef struct {
    stage_t *stage;
    puppet_t *ada;
    char *wolf; /* Its id. */
} road_t;

extern road_t road;

/* Either opens the scene. The second has Ada fight for a while, and then get away. */
void road_meet(const char *traits);
void road_fight_and_run(const char *traits, const char *direction);
void road_close(void);

/* Fields of `state entity`. A text is interned, and is NULL if the report has none. */
const char *road_text(const char *id, const char *key);
json_int_t road_number(const char *id, const char *key);

/* By the spawn group, and in the den and the first two rooms of the road. */
json_int_t road_wolves_counted(void);
json_int_t road_wolves_about(void);

/* Runs an admin command that must succeed. */
void road_command(const char *line);

/* Disengages and tries again until the line succeeds. */
void road_insist(puppet_t *player, const char *line);

void road_await_wolf(const char *room);
void road_assert_wolf_is_home(void);
