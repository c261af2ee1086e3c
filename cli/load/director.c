#include "cli/load/director.h"

#include "cli/load/bots/prompter.h"

struct director {
    const swarm_plan_t *plan;
    bot_t *const *bots;
    const tally_t *tally;
    const atlas_t *atlas;
    scent_t *scent;
    GRand *dice;
    schedule_t *schedule;
    bool has_seen_handoff; /* The tally forgets those of the warm-up. */
    prompter_t *prompter;  /* NULL without a playbook. */
};

director_t *director_new(const swarm_plan_t *plan, bot_t *const *bots, const tally_t *tally)
{
    director_t *director = g_new(director_t, 1);
    *director = (director_t){.plan = plan,
                             .bots = bots,
                             .tally = tally,
                             .atlas = plan->survey->atlas,
                             .scent = scent_new(),
                             .dice = g_rand_new()};
    if (plan->playbook != NULL) {
        director->prompter = prompter_new(plan->playbook, plan->players, plan->rate);
    }
    return director;
}

void director_free(director_t *director)
{
    g_clear_pointer(&director->prompter, prompter_free);
    schedule_free(director->schedule);
    g_rand_free(director->dice);
    scent_free(director->scent);
    g_free(director);
}

void director_set_atlas(director_t *director, const atlas_t *atlas)
{
    director->atlas = atlas;
}

schedule_t *director_plan_turns(director_t *director, int64_t now_us)
{
    const swarm_plan_t *plan = director->plan;
    int64_t length_us = (plan->warm_up_ms + plan->duration_ms) * G_TIME_SPAN_MILLISECOND;
    if (director->prompter == NULL) {
        director->schedule = schedule_new(plan->players, plan->rate, now_us, length_us);
        return director->schedule;
    }
    director->schedule = schedule_new_empty(now_us + length_us);
    for (uint32_t player = 0; player < plan->players; player++) {
        int64_t think_us = prompter_think_us(director->prompter, player, NULL, director->dice);
        int64_t wait_us = (int64_t)((double)think_us * g_rand_double(director->dice));
        schedule_book(director->schedule, (turn_t){player, now_us + wait_us});
    }
    return director->schedule;
}

static const char *pick_friend(const director_t *director, uint32_t player)
{
    uint32_t players = director->plan->players;
    if (players == 1) {
        return NULL;
    }
    uint32_t step = (uint32_t)g_rand_int_range(director->dice, 1, (int32_t)players);
    const bot_t *friend = director->bots[(player + step) % players];
    return bot_is_playing(friend) ? bot_name(friend) : NULL;
}

static situation_t situation_of(const director_t *director, uint32_t player)
{
    const bot_t *bot = director->bots[player];
    return (situation_t){.name = bot_name(bot),
                         .outlook = bot_outlook(bot),
                         .feud = bot_feud(bot),
                         .atlas = director->atlas,
                         .scent = director->scent,
                         .now_us = g_get_monotonic_time(),
                         .friend = pick_friend(director, player),
                         .dice = director->dice,
                         .still_rooms = director->plan->still_rooms,
                         .wants_handoff = !director->has_seen_handoff};
}

/* A playbook's bot books each turn from the time of the last, never from that of its reply. */
bool director_choose(director_t *director, const turn_t *turn, intent_t *intent)
{
    uint32_t player = turn->player;
    director->has_seen_handoff |= director->tally->handoffs > 0;
    situation_t situation = situation_of(director, player);
    if (director->prompter == NULL) {
        const scenario_t *part = scenario_part(director->plan->scenario, director->atlas, player);
        return scenario_choose(part, &situation, intent);
    }
    bool has_chosen = prompter_next_action(director->prompter, player, &situation, intent);
    const cue_t *cue = has_chosen ? intent->cue : NULL;
    int64_t think_us = prompter_think_us(director->prompter, player, cue, director->dice);
    schedule_book(director->schedule, (turn_t){player, turn->intended_us + think_us});
    return has_chosen;
}

bool director_next_on_login(director_t *director, const bot_t *bot, intent_t *intent)
{
    if (director->prompter == NULL) {
        return false;
    }
    uint32_t player = (uint32_t)(bot_login(bot) - director->plan->logins);
    situation_t situation = situation_of(director, player);
    return prompter_next_on_login(director->prompter, player, &situation, intent);
}
