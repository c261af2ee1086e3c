#include "tests/simulator/process.h"

#include "messages/address.h"
#include "messages/record.h"
#include "tests/simulator/aims.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/network.h"
#include "tests/simulator/registry.h"
#include "tests/simulator/truth.h"
#include "tests/support/faulty_disk.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIRST_START_MS_MAX = 50,
    DOWNTIME_MS_MAX = 4000,
    START_AGAIN_MS = 200,
};

static const char *const SHARD_FILE_SUFFIXES[] = {"", "-wal"};

bool sim_process_is_shard(const sim_process_t *process)
{
    return process->index < SIM_SHARDS;
}

bool sim_process_is_running(const sim_process_t *process)
{
    return process->is_up && process->paused_until_ms <= process->sim->now_ms;
}

int64_t sim_process_now_ms(const sim_process_t *process)
{
    return SIM_EPOCH_MS + process->sim->now_ms + process->skew_ms;
}

seat_t *sim_process_seat(const sim_process_t *process, const char *mailbox)
{
    for (guint i = 0; i < process->seats->len; i++) {
        seat_t *seat = process->seats->pdata[i];
        if (strcmp(seat->station.mailbox, mailbox) == 0) {
            return seat;
        }
    }
    return NULL;
}

static bool is_store(const seat_t *seat)
{
    return sim_process_is_shard(seat->process) && seat == seat->process->seats->pdata[0];
}

void sim_process_stir_seat(seat_t *seat)
{
    sim_t *sim = seat->process->sim;
    if (seat->turn.alarm.place == NULL ||
        seat->turn.alarm.at_ms > sim->now_ms + sim->weather.commit_ms_max) {
        int slowest_ms = is_store(seat) ? sim->weather.commit_ms_max : 1;
        sim_schedule(sim, &seat->turn, sim_roll(sim, 0, slowest_ms));
    }
}

void sim_process_stir(sim_process_t *process)
{
    for (guint i = 0; i < process->seats->len; i++) {
        sim_process_stir_seat(process->seats->pdata[i]);
    }
}

static void take_turn(sim_t *sim, void *owner)
{
    seat_t *seat = owner;
    sim_process_t *process = seat->process;
    if (!sim_process_is_running(process)) {
        sim_schedule(sim, &seat->turn, process->paused_until_ms - sim->now_ms);
        return;
    }
    const station_t *station = &seat->station;
    int64_t now_ms = sim_process_now_ms(process);
    seat->timed_turns += now_ms >= seat->deadline_ms;
    int64_t deadline_ms = station->turn(station->self, now_ms);
    seat->deadline_ms = deadline_ms;
    if (is_store(seat) && faulty_disk_is_dead(process->folder)) {
        SIM_COUNT(sim, CRASHES_IN_COMMITS);
        sim_process_crash(sim, process);
        return;
    }
    if (is_store(seat) && station->wind_down(station->self, now_ms)) {
        truth_read_changes(sim, process);
    }
    if (process->turns_to_live > 0 && --process->turns_to_live == 0) {
        sim_process_crash(sim, process);
        return;
    }
    network_send_all(seat);
    if (deadline_ms != STATION_NO_DEADLINE) {
        sim_schedule(sim, &seat->turn, deadline_ms - now_ms);
    }
}

static void seat_free(void *data)
{
    seat_t *seat = data;
    alarm_cancel(&seat->turn.alarm);
    g_free(seat);
}

static void add_seat(sim_process_t *process, station_t station)
{
    seat_t *seat = g_new(seat_t, 1);
    *seat = (seat_t){.process = process, .station = station};
    occasion_init(&seat->turn, seat, take_turn);
    g_ptr_array_add(process->seats, seat);
}

/* Only bots' tokens come from it, and the simulator's operator makes no bots. */
static void fill_with_zeroes(void *bytes, size_t size)
{
    memset(bytes, 0, size);
}

static void copy_shard_files(const sim_process_t *process, const char *from, const char *to)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SHARD_FILE_SUFFIXES); i++) {
        g_autofree char *source = store_path(from, process->index);
        g_autofree char *target = store_path(to, process->index);
        g_autofree char *source_file = g_strconcat(source, SHARD_FILE_SUFFIXES[i], NULL);
        g_autofree char *target_file = g_strconcat(target, SHARD_FILE_SUFFIXES[i], NULL);
        g_autofree char *bytes = NULL;
        size_t size = 0;
        remove(target_file);
        if (g_file_get_contents(source_file, &bytes, &size, NULL)) {
            g_file_set_contents_full(target_file, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                     0600, NULL);
        }
    }
}

/* Returns the epoch that the folder may serve under, or 0. */
static uint64_t judge_folder(sim_t *sim, sim_process_t *process, const char *folder)
{
    g_autofree char *path = store_path(folder, process->index);
    g_autoptr(GError) error = NULL;
    store_identity_t identity;
    if (!store_identify(path, sim->arena, &identity, &error)) {
        sim_fail(sim, "shard %u cannot read its file: %s", process->index, error->message);
        return 0;
    }
    if (identity.cluster != NULL) {
        directory_merge_roster(process->directory, identity.roster);
    }
    return registry_judge(sim, process, &identity);
}

/* An operator starts the shard from an old image of its disk. If that is allowed, it serves. */
static void try_stale_copy(sim_t *sim, sim_process_t *process)
{
    if (process->stale_epoch == 0 || process->stale_epoch >= registry_epoch(sim, process)) {
        return;
    }
    if (judge_folder(sim, process, process->stale_folder) == 0) {
        SIM_COUNT(sim, STALE_COPIES);
    } else {
        sim_note(sim, "shard %u starts from its copy of epoch %" PRIu64, process->index,
                 process->stale_epoch);
        process->folder = process->stale_folder;
    }
    process->stale_epoch = 0;
}

static bool open_store(sim_t *sim, sim_process_t *process, uint64_t epoch, GError **error)
{
    g_autofree char *path = store_path(process->folder, process->index);
    store_identity_t identity = {.cluster = REGISTRY_CLUSTER, .shard = process->index};
    process->store = store_open(path, &identity, error);
    const Warren__Placements *holdings =
        process->store != NULL ? store_holdings(process->store, sim->arena, error) : NULL;
    if (holdings == NULL) {
        return false;
    }
    registry_join(sim, process);
    for (size_t i = 0; i < holdings->n_placements; i++) {
        const Warren__Placement *held = holdings->placements[i];
        directory_learn(process->directory, held->address,
                        (placement_t){held->shard, held->generation});
    }
    directory_set_member(process->directory, process->index, false);
    return store_begin_epoch(process->store, epoch,
                             directory_roster(process->directory, sim->arena), error);
}

static void add_node(sim_process_t *process, Warren__Node *node)
{
    process->node = record_copy(&node->base);
    directory_add_local_node(process->directory, node);
}

static bool start_shard(sim_t *sim, sim_process_t *process, GError **error)
{
    try_stale_copy(sim, process);
    uint64_t epoch = judge_folder(sim, process, process->folder);
    if (epoch == 0 || !open_store(sim, process, epoch, error)) {
        return false;
    }
    g_autofree char *name = address_of_shard(process->index);
    Warren__Node node = WARREN__NODE__INIT;
    node.name = name;
    node.has_shard = true;
    node.shard = process->index;
    node.has_workers = true;
    node.workers = (uint32_t)sim_roll(sim, 1, 2);
    node.has_epoch = true;
    node.epoch = epoch;
    add_node(process, &node);

    process->edition = edition_new(sim->world, scratch_path(sim->scratch, "world.yaml"));
    worker_options_t options = {process->edition, process->directory, sim->config->shard, 1,
                                node.shard,       sim->config->ledger};
    process->shard = shard_new(&options, node.workers, process->store, error);
    if (process->shard == NULL) {
        return false;
    }
    for (size_t i = 0; i < shard_station_count(process->shard); i++) {
        add_seat(process, shard_station(process->shard, i));
    }
    g_autofree char *desk = address_of_desk(process->index);
    desk_hooks_t hooks = {.fill_random = fill_with_zeroes};
    process->desk = desk_new(desk, process->edition, process->directory, &hooks);
    add_seat(process, desk_station(process->desk));
    truth_read_all(sim, process);
    return true;
}

static void start_gateway(sim_t *sim, sim_process_t *process)
{
    Warren__Node node = WARREN__NODE__INIT;
    node.name = arena_printf(sim->arena, ADDRESS_GATEWAY "%u.%u", process->index - SIM_SHARDS,
                             process->starts);
    registry_join(sim, process);
    add_node(process, &node);
    switchboard_hooks_t hooks = bots_hooks(process);
    process->board = switchboard_new(node.name, process->directory, sim->config->limits, &hooks);
    add_seat(process, switchboard_station(process->board));
}

static void start(sim_t *sim, void *owner)
{
    sim_process_t *process = owner;
    if (!registry_is_up(sim)) {
        sim_schedule(sim, &process->restart, START_AGAIN_MS);
        return;
    }
    process->starts++;
    process->skew_ms = sim_roll(sim, -sim->weather.skew_ms_max, sim->weather.skew_ms_max);
    process->directory = directory_new();
    g_autoptr(GError) error = NULL;
    if (!sim_process_is_shard(process)) {
        start_gateway(sim, process);
    } else if (!start_shard(sim, process, &error)) {
        sim_fail(sim, "shard %u does not start: %s", process->index,
                 error != NULL ? error->message : "its own folder is refused");
        return;
    }
    process->is_up = true;
    sim_note(sim, "%s starts, with epoch %" PRIu64 " and its clock %+" PRId64 " ms out",
             process->node->name, process->node->epoch, process->skew_ms);
    registry_list(sim, process);
    sim_process_stir(process);
}

static const char *make_folder(sim_t *sim, const char *name, unsigned index)
{
    const char *folder = scratch_path(sim->scratch, arena_printf(sim->arena, "%s%u", name, index));
    g_mkdir_with_parents(folder, 0700);
    faulty_disk_track_unsynced(folder);
    return folder;
}

sim_process_t *sim_process_new(sim_t *sim, unsigned index)
{
    sim_process_t *process = g_new0(sim_process_t, 1);
    process->sim = sim;
    process->index = index;
    process->seats = g_ptr_array_new_with_free_func(seat_free);
    if (sim_process_is_shard(process)) {
        process->folder = make_folder(sim, "shard", index);
        process->stale_folder = make_folder(sim, "copy", index);
    }
    occasion_init(&process->restart, process, start);
    sim_schedule(sim, &process->restart, sim_roll(sim, 0, FIRST_START_MS_MAX));
    return process;
}

void sim_process_free(sim_process_t *process)
{
    g_ptr_array_unref(process->seats);
    g_free(process);
}

void sim_process_stop(sim_t *sim, sim_process_t *process)
{
    process->is_up = false;
    process->turns_to_live = 0;
    process->paused_until_ms = 0;
    g_ptr_array_set_size(process->seats, 0);
    bots_lose_gateway(sim, process);
    g_clear_pointer(&process->board, switchboard_free);
    g_clear_pointer(&process->desk, desk_free);
    g_clear_pointer(&process->shard, shard_close);
    g_clear_pointer(&process->edition, edition_free);
    if (process->store != NULL) {
        /* So that closing it tidies nothing up. */
        faulty_disk_set(process->folder, DISK_DEAD);
        g_clear_pointer(&process->store, store_close);
        faulty_disk_set(process->folder, DISK_HEALTHY);
        faulty_disk_die_at(process->folder, 0);
    }
    g_clear_pointer(&process->directory, directory_free);
    g_clear_pointer(&process->node, record_free);
}

void sim_process_crash(sim_t *sim, sim_process_t *process)
{
    sim_note(sim, "%s crashes", process->node->name);
    aims_note_crash(sim, process);
    uint64_t epoch = process->node->epoch;
    registry_unlist(sim, process);
    sim_process_stop(sim, process);
    sim_schedule(sim, &process->restart, sim_roll(sim, 0, sim_roll(sim, 0, DOWNTIME_MS_MAX)));
    if (!sim_process_is_shard(process)) {
        SIM_COUNT(sim, GATEWAY_CRASHES);
        return;
    }
    SIM_COUNT(sim, SHARD_CRASHES);
    if (sim_chance(sim, 0.5)) {
        size_t lost = faulty_disk_lose_power(process->folder, sim->random);
        sim_note(sim, "it was a power cut, which lost %zu writes", lost);
        SIM_COUNT(sim, POWER_CUTS);
        sim->result->counts[COUNT_LOST_WRITES] += lost;
    }
    if (process->stale_epoch == 0 && process->folder != process->stale_folder) {
        copy_shard_files(process, process->folder, process->stale_folder);
        process->stale_epoch = epoch;
    }
}
