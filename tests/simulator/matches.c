#include "tests/simulator/matches.h"

#include "tests/simulator/furnished.h"

static const char ARENA[] = "room:parlour";

struct matches {
    uint32_t played[SIM_BOTS];
};

struct matches *matches_new(void)
{
    return g_new0(struct matches, 1);
}

static const Warren__ScoreRow *find_row(sim_t *sim, const Warren__RoomState *state,
                                        const char *player)
{
    const Warren__ScoreRow *found = NULL;
    for (size_t i = 0; state != NULL && i < state->n_scores; i++) {
        if (!g_str_equal(state->scores[i]->player, player)) {
            continue;
        }
        if (found != NULL) {
            sim_fail(sim, "%s has two rows of scores", player);
        }
        found = state->scores[i];
    }
    return found;
}

static void check_player(sim_t *sim, const reality_t *reality, size_t index)
{
    const char *id = sim->bots[index]->player;
    const Warren__ScoreRow *row = find_row(sim, g_hash_table_lookup(reality->states, ARENA), id);
    uint32_t played = row != NULL ? row->matches : 0;
    if (played < sim->matches->played[index]) {
        sim_fail(sim, "a match that %s finished has been forgotten", id);
    }
    sim->result->counts[COUNT_MATCHES] += played - sim->matches->played[index];
    sim->matches->played[index] = played;

    const sighting_t *player = g_hash_table_lookup(reality->entities, id);
    bool is_travelling = player != NULL && player->mail != NULL && player->mail->presence != NULL;
    if (is_travelling && player->entity->state->contestant != NULL) {
        sim_fail(sim, "%s has left the arena, and not its team", id);
    }
}

void matches_check(sim_t *sim, const reality_t *reality)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        check_player(sim, reality, i);
    }
}

/* Each match adds to at least one row. */
void matches_check_results_heard(const bot_t *bot)
{
    if (bot->results_heard > bot->sim->result->counts[COUNT_MATCHES]) {
        sim_fail(bot->sim, "%s was told of a result, before it was committed", bot->player);
    }
}

/* One that a restart has left in an empty room is called off when the room next wakes. */
const char *matches_find_unrest(sim_t *sim)
{
    const Warren__RoomState *state = g_hash_table_lookup(truth_reality(sim)->states, ARENA);
    bool is_running = state != NULL && state->match != NULL &&
                      state->match->phase == WARREN__GAME_VIEW__PHASE__RUNNING;
    return is_running && bots_are_in(sim, ARENA) && furnished_can_settle(sim)
               ? "a match is still running"
               : NULL;
}
