#include "tests/simulator/faults.h"

#include "tests/simulator/process.h"
#include "tests/simulator/registry.h"
#include "tests/support/faulty_disk.h"

enum {
    FIRST_FAULT_MS = 100,
    SPELL_MS_MAX = 8000,
    TURNS_TO_LIVE_MAX = 40,
    DISK_STEPS_TO_LIVE_MAX = 25,
};

typedef struct {
    occasion_t end;
    sim_process_t *shard;
    unsigned start;
} disk_spell_t;

static int roll_spell_ms(sim_t *sim)
{
    return sim_roll(sim, 1, SPELL_MS_MAX >> sim_roll(sim, 0, 5));
}

static sim_process_t *any_of(sim_t *sim, int first, int count)
{
    return sim->processes[sim_roll(sim, first, first + count - 1)];
}

static void doom(sim_t *sim, sim_process_t *process)
{
    if (process->is_up) {
        process->turns_to_live = sim_roll(sim, 1, TURNS_TO_LIVE_MAX);
    }
}

static void crash_a_shard(sim_t *sim)
{
    doom(sim, any_of(sim, 0, SIM_SHARDS));
}

static void crash_a_gateway(sim_t *sim)
{
    doom(sim, any_of(sim, SIM_SHARDS, SIM_GATEWAYS));
}

static void crash_everything(sim_t *sim)
{
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        if (sim->processes[i]->is_up && sim_chance(sim, 0.8)) {
            sim_process_crash(sim, sim->processes[i]);
        }
    }
}

static void crash_in_a_commit(sim_t *sim)
{
    const sim_process_t *shard = any_of(sim, 0, SIM_SHARDS);
    if (shard->is_up) {
        faulty_disk_die_at(shard->folder, (uint64_t)sim_roll(sim, 1, DISK_STEPS_TO_LIVE_MAX));
    }
}

static void end_disk_spell(sim_t *sim, void *owner)
{
    g_autofree disk_spell_t *spell = owner;
    if (spell->shard->is_up && spell->shard->starts == spell->start) {
        sim_note(sim, "the disk of shard %u works again", spell->shard->index);
        faulty_disk_set(spell->shard->folder, DISK_HEALTHY);
    }
}

static void fail_commits(sim_t *sim)
{
    static const struct {
        unsigned faults;
        const char *description;
    } kinds[] = {
        {DISK_FULL, "is full"},
        {DISK_SYNC_FAILS, "fails to sync"},
        {DISK_SYNC_FAILS | DISK_FAILED_SYNC_SHOWS, "fails to sync, yet keeps the commit"},
    };
    sim_process_t *shard = any_of(sim, 0, SIM_SHARDS);
    int kind = sim_roll(sim, 0, G_N_ELEMENTS(kinds) - 1);
    if (!shard->is_up) {
        return;
    }
    sim_note(sim, "the disk of shard %u %s", shard->index, kinds[kind].description);
    SIM_COUNT(sim, DISK_FAULTS);
    faulty_disk_set(shard->folder, kinds[kind].faults);
    disk_spell_t *spell = g_new(disk_spell_t, 1);
    *spell = (disk_spell_t){.shard = shard, .start = shard->starts};
    occasion_init(&spell->end, spell, end_disk_spell);
    spell->end.discard = g_free;
    sim_schedule(sim, &spell->end, roll_spell_ms(sim));
    if (sim_chance(sim, 0.3)) {
        doom(sim, shard);
    }
}

static void cut_a_link(sim_t *sim)
{
    unsigned from = any_of(sim, 0, SIM_PROCESSES)->index;
    unsigned to = (from + (unsigned)sim_roll(sim, 1, SIM_PROCESSES - 1)) % SIM_PROCESSES;
    int ms = roll_spell_ms(sim);
    bool is_both_ways = sim_chance(sim, 0.6);
    sim_note(sim, "process %u cannot reach %u%s for %d ms", from, to,
             is_both_ways ? ", nor be reached," : "", ms);
    SIM_COUNT(sim, CUTS);
    sim->cut_until_ms[from][to] = sim->now_ms + ms;
    if (is_both_ways) {
        sim->cut_until_ms[to][from] = sim->now_ms + ms;
    }
    registry_expect_silence(sim, ms);
}

static void pause_a_process(sim_t *sim)
{
    sim_process_t *process = any_of(sim, 0, SIM_PROCESSES);
    int ms = roll_spell_ms(sim);
    if (sim_process_is_running(process)) {
        sim_note(sim, "%s is paused for %d ms", process->node->name, ms);
        SIM_COUNT(sim, PAUSES);
        process->paused_until_ms = sim->now_ms + ms;
        registry_expect_silence(sim, ms);
    }
}

static void lose_etcd(sim_t *sim)
{
    int ms = roll_spell_ms(sim);
    sim_note(sim, "etcd is down for %d ms", ms);
    SIM_COUNT(sim, REGISTRY_OUTAGES);
    registry_go_down(sim, ms);
}

static const struct {
    void (*strike)(sim_t *sim);
    double chance; /* That it strikes when it is drawn. */
} faults[] = {
    {crash_a_shard, 1}, {crash_in_a_commit, 1}, {crash_a_gateway, 0.5}, {crash_everything, 0.15},
    {fail_commits, 1},  {cut_a_link, 1},        {pause_a_process, 0.7}, {lose_etcd, 0.3},
};

static void strike(sim_t *sim, G_GNUC_UNUSED void *owner)
{
    if (sim->is_calm) {
        for (size_t i = 0; i < SIM_PROCESSES; i++) {
            sim->processes[i]->turns_to_live = 0;
            if (sim_process_is_shard(sim->processes[i])) {
                faulty_disk_set(sim->processes[i]->folder, DISK_HEALTHY);
                faulty_disk_die_at(sim->processes[i]->folder, 0);
            }
        }
        return;
    }
    int kind = sim_roll(sim, 0, G_N_ELEMENTS(faults) - 1);
    if ((sim->weather.fault_kinds & (1U << kind)) && sim_chance(sim, faults[kind].chance)) {
        faults[kind].strike(sim);
    }
    sim_schedule(sim, &sim->next_fault, sim_roll(sim, 1, sim->weather.fault_gap_ms_max));
}

/* Zero in a third of the runs. */
static double roll_rate(sim_t *sim, double most)
{
    return sim_chance(sim, 1.0 / 3) ? 0 : most / (1 << sim_roll(sim, 0, 4));
}

void faults_choose_weather(sim_t *sim)
{
    weather_t *weather = &sim->weather;
    weather->drop = roll_rate(sim, 0.1);
    weather->repeat = roll_rate(sim, 0.3);
    weather->delay = roll_rate(sim, 0.2);
    weather->commit_ms_max = 1 << sim_roll(sim, 0, 6);
    weather->think_ms_max = 50 << sim_roll(sim, 0, 3);
    weather->fault_gap_ms_max = 400 << sim_roll(sim, 0, 3);
    weather->skew_ms_max = sim_chance(sim, 0.5) ? 0 : 1000 << sim_roll(sim, 0, 12);
    for (size_t kind = 0; kind < G_N_ELEMENTS(faults); kind++) {
        weather->fault_kinds |= (unsigned)sim_chance(sim, 0.7) << kind;
    }
    sim_note(sim, "drop %.3f, repeat %.3f, delay %.3f; commits take up to %d ms", weather->drop,
             weather->repeat, weather->delay, weather->commit_ms_max);
}

void faults_begin(sim_t *sim)
{
    occasion_init(&sim->next_fault, NULL, strike);
    sim_schedule(sim, &sim->next_fault, FIRST_FAULT_MS);
}
