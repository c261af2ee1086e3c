#include "tests/simulator/sim.h"

#include "cli/settings.h"
#include "storage/audit.h"
#include "tests/simulator/aims.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/cubby.h"
#include "tests/simulator/dormitories.h"
#include "tests/simulator/faults.h"
#include "tests/simulator/furnished.h"
#include "tests/simulator/last_teleports.h"
#include "tests/simulator/ledger.h"
#include "tests/simulator/living.h"
#include "tests/simulator/matches.h"
#include "tests/simulator/moderation.h"
#include "tests/simulator/operator.h"
#include "tests/simulator/process.h"
#include "tests/simulator/registry.h"
#include "tests/simulator/scripted.h"
#include "tests/simulator/truth.h"
#include "tests/simulator/witness.h"
#include "tests/simulator/worlds.h"
#include "tests/support/faulty_disk.h"

#include <inttypes.h>

enum {
    STORM_MS = 10000,
    /* Longer than any delay or cut, and than a silent session takes to attach again. */
    CALM_MS_MIN = 12000,
    CALM_MS_MAX = 180000,
    CALM_CHECK_MS = 333,
    CALM_STEPS_PER_CHECK_MAX = 300, /* A station that wakes every millisecond takes more. */
    TICKS_WATCHED = 20,
    LATENCY_MS_MAX = 5,
    STEPS_AT_ONE_TIME_MAX = 200000,
};

int sim_roll(sim_t *sim, int least, int most)
{
    return g_rand_int_range(sim->random, least, most + 1);
}

bool sim_chance(sim_t *sim, double probability)
{
    return probability > 0 && g_rand_double(sim->random) < probability;
}

void occasion_init(occasion_t *occasion, void *owner, void (*happen)(sim_t *, void *))
{
    *occasion = (occasion_t){.alarm.owner = occasion, .owner = owner, .happen = happen};
}

void sim_schedule(sim_t *sim, occasion_t *occasion, int64_t delay_ms)
{
    alarm_set(sim->agenda, &occasion->alarm, sim->now_ms + MAX(delay_ms, 0));
}

void sim_note(sim_t *sim, const char *format, ...)
{
    if (sim->trace == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(sim->trace, "%7.3f  %s\n", (double)sim->now_ms / 1000, line);
}

bool sim_has_failed(const sim_t *sim)
{
    return sim->result->failure[0] != '\0';
}

void sim_fail(sim_t *sim, const char *format, ...)
{
    if (sim_has_failed(sim)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(sim->result->failure, sizeof(sim->result->failure), format, arguments);
    va_end(arguments);
    sim_note(sim, "FAILED: %s", sim->result->failure);
}

void sim_run_for(sim_t *sim, int64_t ms)
{
    int64_t until_ms = sim->now_ms + ms;
    int steps_at_this_time = 0;
    while (!sim_has_failed(sim) && alarms_next_ms(sim->agenda) <= until_ms) {
        int64_t at_ms = alarms_next_ms(sim->agenda);
        steps_at_this_time = at_ms == sim->now_ms ? steps_at_this_time + 1 : 0;
        if (steps_at_this_time > STEPS_AT_ONE_TIME_MAX) {
            sim_fail(sim, "the cluster spins with no time passing");
        }
        sim->now_ms = at_ms;
        occasion_t *occasion = alarms_take_due(sim->agenda, at_ms);
        occasion->happen(sim, occasion->owner);
        registry_notice_changes(sim);
        arena_reset(sim->arena);
        SIM_COUNT(sim, STEPS);
    }
    sim->now_ms = until_ms;
}

/* What has not come to rest yet, or NULL. */
static const char *run_and_find_unrest(sim_t *sim)
{
    uint64_t steps_before = sim->result->counts[COUNT_STEPS];
    sim_run_for(sim, CALM_CHECK_MS);
    if (sim->result->counts[COUNT_STEPS] - steps_before > CALM_STEPS_PER_CHECK_MAX) {
        return "a station is still spinning";
    }
    const char *unrest = bots_find_unrest(sim);
    unrest = unrest != NULL ? unrest : living_find_unrest(sim);
    unrest = unrest != NULL ? unrest : furnished_find_unrest(sim);
    unrest = unrest != NULL ? unrest : matches_find_unrest(sim);
    unrest = unrest != NULL ? unrest : scripted_find_unrest(sim);
    unrest = unrest != NULL ? unrest : truth_find_unrest(sim);
    /* Any station's turn can come as late as a commit. */
    bool is_still = sim->now_ms - sim->stirred_at_ms > sim->weather.commit_ms_max + LATENCY_MS_MAX;
    return unrest != NULL || is_still ? unrest : "the rooms are never still";
}

/* Since the last call, of the station that took most. */
static unsigned take_timed_turns(const sim_t *sim)
{
    unsigned most = 0;
    for (size_t i = 0; i < SIM_SHARDS; i++) {
        const GPtrArray *seats = sim->processes[i]->seats;
        for (guint j = 0; j < seats->len; j++) {
            seat_t *seat = seats->pdata[j];
            most = MAX(most, seat->timed_turns);
            seat->timed_turns = 0;
        }
    }
    return most;
}

static void check_nothing_ticks(sim_t *sim)
{
    take_timed_turns(sim);
    sim_run_for(sim, TICKS_WATCHED * FURNISHED_TICK_MS);
    if (take_timed_turns(sim) >= TICKS_WATCHED) {
        sim_fail(sim, "a room ticks, with all at rest");
    }
}

static void come_to_rest(sim_t *sim)
{
    int64_t give_up_at_ms = sim->now_ms + CALM_MS_MAX;
    bots_order_a_look(sim);
    const char *unrest = NULL;
    do {
        unrest = run_and_find_unrest(sim);
    } while (!sim_has_failed(sim) && unrest != NULL && sim->now_ms < give_up_at_ms);

    if (unrest != NULL) {
        sim_fail(sim, "long after the faults stopped, %s", unrest);
    }
    living_check_doors_agree(sim);
    witness_check_at_rest(sim);
}

static void calm_down(sim_t *sim)
{
    sim_note(sim, "the faults stop");
    sim->is_calm = true;
    sim_run_for(sim, CALM_MS_MIN);
    come_to_rest(sim);
    if (sim->is_furnished && furnished_can_settle(sim) && !sim_has_failed(sim)) {
        last_teleports_run(sim);
        come_to_rest(sim);
        check_nothing_ticks(sim);
        last_teleports_gather(sim, "room:hub");
        check_nothing_ticks(sim);
        come_to_rest(sim);
    }
    if (!sim_has_failed(sim)) {
        ledger_check_at_rest(sim);
    }
}

static void audit(sim_t *sim)
{
    const char *folders[SIM_SHARDS + 1] = {NULL};
    for (size_t i = 0; i < SIM_SHARDS; i++) {
        folders[i] = sim->processes[i]->folder;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(audit_report_t) report = audit_folders(folders, &error);
    if (report == NULL) {
        sim_fail(sim, "the audit cannot run: %s", error->message);
    } else if (report->problem_count > 0) {
        sim_fail(sim, "the audit finds: %s", (char *)report->problems->pdata[0]);
    }
}

static Warren__Config *choose_settings(sim_t *sim, arena_t *arena)
{
    Warren__Config *config = settings_load(arena, NULL, NULL, NULL);
    config->limits->logins_per_minute = 0;
    config->limits->commands_per_second = sim_chance(sim, 0.5) ? 0 : 20;
    if (sim_chance(sim, 0.6)) {
        config->shard->unload_after_millis = sim_roll(sim, 0, 1000);
    }
    if (sim_chance(sim, 0.3)) {
        config->shard->inbox_messages = (uint32_t)sim_roll(sim, 1, 3);
    }
    if (sim_chance(sim, 0.2)) {
        config->shard->write_queue_bytes = (uint32_t)sim_roll(sim, 1, 2000);
    }
    return config;
}

static void log_to_trace(G_GNUC_UNUSED const char *domain, GLogLevelFlags level,
                         const char *message, void *sim)
{
    sim_note(sim, "log: %s", message);
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL)) {
        fprintf(stderr, "%s\n", message);
        sim_fail(sim, "%s", message);
    }
}

static void set_up(sim_t *sim)
{
    faults_choose_weather(sim);
    sim->truth = truth_new();
    sim->witness = witness_new();
    sim->furnished = furnished_new();
    sim->cubby = cubby_new();
    sim->matches = matches_new();
    sim->scripted = scripted_new();
    sim->moderation = moderation_new();
    sim->dormitories = dormitories_new();
    sim->registry = registry_new();
    for (unsigned i = 0; i < SIM_PROCESSES; i++) {
        sim->processes[i] = sim_process_new(sim, i);
    }
    for (unsigned i = 0; i < SIM_BOTS; i++) {
        sim->bots[i] = sim_bot_new(sim, i);
    }
    sim->operator_desk = operator_new(sim);
    faults_begin(sim);
}

static void tear_down(sim_t *sim)
{
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        sim_process_stop(sim, sim->processes[i]);
    }
    if (!sim_has_failed(sim)) {
        audit(sim);
    }
    for (occasion_t *left; (left = alarms_take_due(sim->agenda, INT64_MAX)) != NULL;) {
        if (left->discard != NULL) {
            left->discard(left->owner);
        }
    }
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        sim_process_free(sim->processes[i]);
    }
    for (size_t i = 0; i < SIM_BOTS; i++) {
        sim_bot_free(sim->bots[i]);
    }
    g_free(sim->operator_desk);
    registry_free(sim->registry);
    scripted_free(sim->scripted);
    moderation_free(sim->moderation);
    g_free(sim->dormitories);
    g_free(sim->matches);
    cubby_free(sim->cubby);
    g_free(sim->furnished);
    witness_free(sim->witness);
    truth_free(sim->truth);
}

static world_t *load_world(scratch_t *scratch, bool is_furnished, const char *room_rules)
{
    g_autoptr(GError) error = NULL;
    scripted_world_write(scratch);
    g_autofree char *text =
        is_furnished ? furnished_world_text(room_rules) : living_world_text(room_rules);
    world_t *world = world_load(scratch_write(scratch, "world.yaml", text), &error);
    g_assert_no_error(error);
    return world;
}

sim_result_t simulate(uint32_t seed, FILE *trace)
{
    faulty_disk_install();
    sim_result_t result = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GSequence) agenda = g_sequence_new(NULL);
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(arena_t) step_arena = arena_new();
    g_autoptr(arena_t) settings_arena = arena_new();
    bool is_furnished = seed % 2 == 0;
    g_autoptr(world_t) world = load_world(scratch, is_furnished, dormitories_rules(seed));
    sim_t sim = {.random = random,
                 .agenda = agenda,
                 .trace = trace,
                 .result = &result,
                 .is_furnished = is_furnished,
                 .has_naps = dormitories_are_used(seed),
                 .world = world,
                 .scratch = scratch,
                 .arena = step_arena};
    sim.config = choose_settings(&sim, settings_arena);
    ledger_choose_settings(sim.config->ledger, seed);
    g_log_set_default_handler(log_to_trace, &sim);

    aims_choose(&sim, seed / 2);
    set_up(&sim);
    sim_run_for(&sim, STORM_MS);
    calm_down(&sim);
    tear_down(&sim);

    g_log_set_default_handler(g_log_default_handler, NULL);
    faulty_disk_forget();
    return result;
}
