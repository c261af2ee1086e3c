/* Decides what the bots of a swarm do, and when: by a scenario, or by a playbook. */
#pragma once

#include "cli/load/schedule.h"
#include "cli/load/swarm.h"

typedef struct director director_t;

/* Borrows them all. There is a bot for each of the plan's players. */
director_t *director_new(const swarm_plan_t *plan, bot_t *const *bots, const tally_t *tally);
void director_free(director_t *director);

/* Borrows it, in place of the plan's. */
void director_set_atlas(director_t *director, const atlas_t *atlas);

/* Called once. The schedule covers the warm-up too, and belongs to the director. */
schedule_t *director_plan_turns(director_t *director, int64_t now_us);

/* False if the bot has nothing to do. An intent lasts until the next call, or the next event. */
bool director_choose(director_t *director, const turn_t *turn, intent_t *intent);

/* False once the bot has no more to do before play starts. */
bool director_next_on_login(director_t *director, const bot_t *bot, intent_t *intent);
