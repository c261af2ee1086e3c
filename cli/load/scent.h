/* How far each room seems to be from prey. The server lists where creatures spawn but not how rooms
 * join, so bots learn that together as they walk: a room with no prey is one step further than the
 * nearest of its neighbours. This is learning real-time A*. */
#pragma once

#include "cli/load/atlas.h"

typedef struct scent scent_t;

scent_t *scent_new(void);
void scent_free(scent_t *scent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scent_t, scent_free)

uint32_t scent_steps(const scent_t *scent, const atlas_t *atlas, prey_t prey, const char *room,
                     int64_t now_us);

/* What is learnt of a room where the prey spawns is soon forgotten, as it will spawn again. */
void scent_learn(scent_t *scent, prey_t prey, const char *room, uint32_t steps, int64_t now_us);
