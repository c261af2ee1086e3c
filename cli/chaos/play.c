#include "cli/chaos/play.h"

#include "cli/chaos/footing.h"
#include "cli/chaos/mover.h"
#include "cli/load/scout.h"
#include "cli/load/swarm.h"
#include "messages/clock.h"
#include "messages/errors.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    TURNS_PER_SECOND = 4,
    PEACE_MS = 1000, /* Of play on a whole cluster, in which every bot has its turn. */
    PROGRESS_EVERY_MS = 1000,
    UNTIL_TOLD_MS = 24 * 60 * 60 * 1000, /* Longer than any trial. */
};

typedef enum {
    ACT_LOGINS,
    ACT_FAULTS,
    ACT_RECOVERY,
    ACT_PEACE,
    ACT_STEPS, /* Every bot shows that it can walk. */
    ACT_LAST_REPLIES,
} act_t;

typedef struct {
    trial_t *trial;
    scenario_t scenario;
    GHashTable *still_rooms;
    GHashTable *stepping;  /* The names of the bots whose latest request is that step, */
    GHashTable *footloose; /* and of those that have passed. */
    swarm_t *swarm;
    scout_t *scout;
    mover_t *mover;
    havoc_t *havoc;
    uv_timer_t tick;
    act_t act;
    int64_t act_ends_at_ms;
    int64_t progress_at_ms;
    GError *failure;
} play_t;

scenario_t play_scenario(void)
{
    const scenario_t *mixed = scenario_find("mixed");
    return (scenario_t){.name = "chaos",
                        .rate_room = mixed->rate_room,
                        .per_room = mixed->per_room,
                        .alternates_loot = true,
                        .is_careful = true,
                        .has_parts = true,
                        .weights = {[ACTION_SAY] = 1,
                                    [ACTION_SCORE] = 2,
                                    [ACTION_GO] = 8,
                                    [ACTION_GET] = 8,
                                    [ACTION_DROP] = 4,
                                    [ACTION_PUT] = 4,
                                    [ACTION_UNPACK] = 4,
                                    [ACTION_GIVE] = 4,
                                    [ACTION_ATTACK] = 1,
                                    [ACTION_WIELD] = 1,
                                    [ACTION_WEAR] = 1,
                                    [ACTION_WALK] = 4,
                                    [ACTION_TELEPORT] = 8}};
}

static void on_asked(void *context, const bot_t *bot, uint64_t id, const intent_t *intent)
{
    const play_t *play = context;
    judge_request(play->trial->judge, bot_name(bot), id, intent);
    if (play->act == ACT_FAULTS) {
        const char *room = outlook_room(bot_outlook(bot));
        mover_suggest(play->mover, world_room(play->trial->plan->world, room));
    } else if (play->act == ACT_STEPS && intent->kind == ACTION_WALK) {
        g_hash_table_add(play->stepping, (char *)bot_name(bot));
    }
}

static void on_heard(void *context, const bot_t *bot, const Warren__Event *event)
{
    const play_t *play = context;
    judge_event(play->trial->judge, bot_name(bot), event);
}

static void on_welcomed(void *context, const bot_t *bot, const Warren__Welcome *welcome)
{
    const play_t *play = context;
    judge_welcome(play->trial->judge, bot_name(bot), welcome->last_request);
}

static void on_answered(void *context, const bot_t *bot, const Warren__Reply *reply)
{
    const play_t *play = context;
    judge_reply(play->trial->judge, bot_name(bot), reply);
    if (play->act != ACT_STEPS) {
        return;
    }
    const outlook_t *outlook = bot_outlook(bot);
    bool was_step = g_hash_table_remove(play->stepping, bot_name(bot));
    if ((was_step && reply->code == WARREN__CODE__OK) || footing_is_excused(outlook) ||
        g_hash_table_contains(play->still_rooms, outlook_room(outlook))) {
        g_hash_table_add(play->footloose, (char *)bot_name(bot));
    }
}

static void count(const play_t *play)
{
    trial_result_t *result = play->trial->result;
    const tally_t *tally = swarm_tally(play->swarm);
    result->orders = mover_counts(play->mover);
    result->judged = judge_counts(play->trial->judge);
    result->handoffs = tally->handoffs;
    result->fights = tally->fights;
    result->travels = tally->travels;
    result->resumes = tally->resumes;
    result->not_back = play->trial->plan->players - tally->online;
}

static void show_progress(const play_t *play)
{
    const trial_result_t *result = play->trial->result;
    count(play);
    fprintf(stderr,
            "%5.0f s  %u kills  %u pauses  %u moves  %u online  %" PRIu64 " waiting  %" PRIu64
            " acknowledged  %" PRIu64 " findings\n",
            (double)swarm_played_us(play->swarm) / G_USEC_PER_SEC, result->faults.kills,
            result->faults.pauses, result->orders.moves, swarm_tally(play->swarm)->online,
            result->judged.unanswered, result->judged.acknowledged, result->findings->total);
}

static void begin_faults(play_t *play, int64_t now_ms)
{
    trial_t *trial = play->trial;
    trial->result->has_played = true;
    play->havoc = havoc_new(trial->nodes, &trial->result->faults, trial->plan->seed,
                            trial->plan->kills, now_ms, trial->plan->duration_ms);
    play->progress_at_ms = now_ms + PROGRESS_EVERY_MS;
    play->act = ACT_FAULTS;
}

static void begin_steps(play_t *play, int64_t now_ms)
{
    play->scenario.has_parts = false;
    play->scenario.tactics = footing_try_a_step;
    play->act = ACT_STEPS;
    play->act_ends_at_ms = now_ms + TRIAL_PATIENCE_MS;
}

static void end_steps(play_t *play)
{
    const trial_t *trial = play->trial;
    for (uint32_t i = 0; i < trial->plan->players; i++) {
        const char *name = trial->logins[i].name;
        if (!g_hash_table_contains(play->footloose, name)) {
            findings_add(trial->result->findings, FINDING_OTHER,
                         "%s could not walk within %d s of the last fault", name,
                         TRIAL_PATIENCE_MS / 1000);
        }
    }
    play->act = ACT_LAST_REPLIES;
    swarm_interrupt(play->swarm);
}

static void advance(play_t *play, int64_t now_ms)
{
    const char *unready = nodes_find_unready(play->trial->nodes);
    bool is_overdue = now_ms >= play->act_ends_at_ms;
    if (play->act == ACT_LOGINS && swarm_phase(play->swarm) == SWARM_PLAYING) {
        begin_faults(play, now_ms);
    } else if (play->act == ACT_FAULTS && !havoc_wreak(play->havoc, now_ms)) {
        fputs("no more faults: waiting for every node and player to come back\n", stderr);
        mover_suggest(play->mover, NULL);
        play->act = ACT_RECOVERY;
        play->act_ends_at_ms = now_ms + TRIAL_PATIENCE_MS;
    } else if (play->act == ACT_RECOVERY && unready == NULL) {
        play->act = ACT_PEACE;
        play->act_ends_at_ms = now_ms + PEACE_MS;
    } else if (play->act == ACT_RECOVERY && is_overdue) {
        error_set(&play->failure, "%s did not come back within %d s", unready,
                  TRIAL_PATIENCE_MS / 1000);
    } else if (play->act == ACT_PEACE && is_overdue) {
        begin_steps(play, now_ms);
    } else if (play->act == ACT_STEPS &&
               (is_overdue || g_hash_table_size(play->footloose) == play->trial->plan->players)) {
        end_steps(play);
    }
}

static void on_tick(uv_timer_t *tick)
{
    play_t *play = tick->data;
    int64_t now_ms = clock_now_ms();
    if (trial_tend(play->trial, 0, &play->failure)) {
        advance(play, now_ms);
    }
    if (play->failure != NULL) {
        swarm_abandon(play->swarm);
    }
    if (swarm_phase(play->swarm) == SWARM_ENDED) {
        uv_close((uv_handle_t *)tick, NULL);
        return;
    }
    survey_t *survey = scout_take(play->scout);
    if (survey != NULL) {
        swarm_update(play->swarm, survey);
    }
    if (play->act != ACT_LOGINS && now_ms >= play->progress_at_ms) {
        play->progress_at_ms = now_ms + PROGRESS_EVERY_MS;
        show_progress(play);
    }
}

/* The swarm's other errors are disconnects and refusals, which faults are bound to cause. */
static void report_stragglers(const play_t *play)
{
    static const char *const grave[] = {"protocol", "not_resumed", "unanswered", NULL};
    const trial_result_t *result = play->trial->result;
    const GArray *kinds = swarm_tally(play->swarm)->error_kinds;
    for (guint i = 0; i < kinds->len; i++) {
        const error_kind_t *kind = &g_array_index(kinds, error_kind_t, i);
        if (g_strv_contains(grave, kind->name)) {
            findings_add(result->findings, FINDING_OTHER, "%" PRIu64 " times %s, first %s",
                         kind->count, kind->name, kind->first);
        }
    }
    if (result->not_back > 0) {
        findings_add(result->findings, FINDING_OTHER, "%" PRIu64 " players did not come back",
                     result->not_back);
    }
}

static void run_swarm(play_t *play)
{
    const trial_t *trial = play->trial;
    bot_witness_t witness = {play, on_asked, on_heard, on_welcomed, on_answered};
    swarm_plan_t plan = {.survey = trial->survey,
                         .logins = trial->logins,
                         .players = trial->plan->players,
                         .scenario = &play->scenario,
                         .rate = TURNS_PER_SECOND,
                         .duration_ms = UNTIL_TOLD_MS,
                         .patience_ms = UNTIL_TOLD_MS,
                         .drain_ms = TRIAL_PATIENCE_MS,
                         .still_rooms = play->still_rooms,
                         .witness = &witness};
    play->swarm = swarm_start(uv_default_loop(), &plan, &play->failure);
    if (play->swarm == NULL) {
        return;
    }
    uv_timer_init(uv_default_loop(), &play->tick);
    play->tick.data = play;
    uv_timer_start(&play->tick, on_tick, TRIAL_TICK_MS, TRIAL_TICK_MS);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);

    count(play);
    if (play->failure == NULL && swarm_failure(play->swarm) != NULL) {
        play->failure = g_error_copy(swarm_failure(play->swarm));
    } else if (play->failure == NULL) {
        report_stragglers(play);
    }
    g_clear_pointer(&play->swarm, swarm_free);
    g_clear_pointer(&play->havoc, havoc_free);
}

bool play(trial_t *trial, GError **error)
{
    const trial_plan_t *plan = trial->plan;
    g_autoptr(GHashTable) still_rooms = footing_find_still_rooms(plan->world);
    g_autoptr(GHashTable) stepping = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) footloose = g_hash_table_new(g_str_hash, g_str_equal);
    play_t play = {.trial = trial,
                   .scenario = play_scenario(),
                   .still_rooms = still_rooms,
                   .stepping = stepping,
                   .footloose = footloose};
    play.scout = scout_start(nodes_target(trial->nodes), &play.failure);
    if (play.scout != NULL) {
        play.mover = mover_start(trial->nodes, plan->cluster.shards, plan->seed, &play.failure);
    }
    if (play.mover != NULL) {
        run_swarm(&play);
    }
    if (play.failure == NULL && play.act != ACT_LAST_REPLIES) {
        error_set(&play.failure, "no player is left");
    }
    if (play.failure != NULL) {
        nodes_kill_all(trial->nodes); /* So that neither thread waits for a paused one. */
    }
    g_clear_pointer(&play.scout, scout_stop);
    if (play.mover != NULL) {
        trial->result->orders = mover_stop(play.mover);
    }
    if (play.failure != NULL) {
        g_propagate_error(error, play.failure);
        return false;
    }
    return true;
}
