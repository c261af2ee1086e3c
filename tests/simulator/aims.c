#include "tests/simulator/aims.h"

#include "tests/simulator/truth.h"
#include "tests/support/faulty_disk.h"

enum {
    FIRST_AIM = COUNT_CRASHES_IN_RESOLVING,
    AIMS = COUNT_CRASHES_IN_PLACINGS - FIRST_AIM + 1,
    AIMED_CRASHES_MAX = 4,
    TURNS_TO_LIVE_MAX = 4,
    DISK_STEPS_TO_LIVE_MAX = 12,
};

G_STATIC_ASSERT(COUNT_CRASHES_IN_SETTLE - COUNT_CRASHES_IN_RESOLVING ==
                WARREN__TRANSIT__PHASE__SETTLE - WARREN__TRANSIT__PHASE__RESOLVING);

void aims_choose(sim_t *sim, uint32_t turn)
{
    sim->aim = FIRST_AIM + turn % AIMS;
    sim->aimed_crashes_left = sim->is_furnished ? AIMED_CRASHES_MAX : 0;
}

static bool takes_aim(sim_t *sim, sim_count_t moment)
{
    /* Trades are too rare to be left to the runs that aim at them. */
    bool is_wanted =
        moment == sim->aim || (moment == COUNT_CRASHES_IN_TRADES && sim_chance(sim, 0.4));
    bool strikes =
        is_wanted && !sim->is_calm && sim->aimed_crashes_left > 0 && sim_chance(sim, 0.9);
    sim->aimed_crashes_left -= strikes;
    return strikes;
}

static const sighting_t *character_of(const bot_t *bot)
{
    return g_hash_table_lookup(truth_reality(bot->sim)->entities, bot->player);
}

/* The shard of the room that the bot is in, or is being mailed to; or NULL. */
static sim_process_t *shard_of(const bot_t *bot)
{
    const sighting_t *player = character_of(bot);
    void *owner = NULL;
    bool is_owned = player != NULL && g_hash_table_lookup_extended(truth_reality(bot->sim)->owners,
                                                                   player->room, NULL, &owner);
    return is_owned ? bot->sim->processes[GPOINTER_TO_UINT(owner)] : NULL;
}

/* COUNT_STEPS unless the disks have the bot in a teleport. */
static sim_count_t phase_of(const bot_t *bot)
{
    const Warren__Transit *transit = character_of(bot)->entity->state->player->transit;
    return transit != NULL ? FIRST_AIM + (transit->phase - WARREN__TRANSIT__PHASE__RESOLVING)
                           : COUNT_STEPS;
}

void aims_note_typing(const connection_t *connection, const sim_verb_t *verb)
{
    sim_t *sim = connection->bot->sim;
    sim_process_t *shard = shard_of(connection->bot);
    if (shard == NULL || !shard->is_up || !takes_aim(sim, verb->crashes)) {
        return;
    }
    if (sim_chance(sim, 0.5)) {
        shard->turns_to_live = sim_roll(sim, 1, TURNS_TO_LIVE_MAX);
    } else {
        faulty_disk_die_at(shard->folder, (uint64_t)sim_roll(sim, 1, DISK_STEPS_TO_LIVE_MAX));
    }
}

void aims_note_commit(sim_t *sim, unsigned shard, bool has_opened_a_box)
{
    sim_process_t *process = sim->processes[shard];
    bool strikes = has_opened_a_box && takes_aim(sim, COUNT_CRASHES_IN_BOXES);
    sim->result->counts[COUNT_CRASHES_IN_BOXES] += strikes;
    for (size_t i = 0; i < SIM_BOTS && !strikes; i++) {
        strikes = shard_of(sim->bots[i]) == process && takes_aim(sim, phase_of(sim->bots[i]));
    }
    if (strikes && process != NULL) {
        process->turns_to_live = 1;
    }
}

static void count_crash(sim_t *sim, sim_count_t moment)
{
    sim->result->counts[moment] += moment != COUNT_STEPS;
}

void aims_note_crash(sim_t *sim, const sim_process_t *process)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const bot_t *bot = sim->bots[i];
        if (shard_of(bot) != process) {
            continue;
        }
        count_crash(sim, phase_of(bot));
        const GList *oldest = bot->connection->pending.head;
        if (oldest != NULL) {
            count_crash(sim, ((const pending_t *)oldest->data)->verb->crashes);
        }
    }
}
