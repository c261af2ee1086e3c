#include "cluster/metrics/page.h"

#include "messages/field.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A family that is one field of a station's counters. Names tell the type and the unit: one that
 * ends in _total is a counter, and one in seconds is made from microseconds. */
typedef struct {
    const char *field;
    const char *name;
    const char *help;
} family_t;

static const family_t worker_families[] = {
    {"rooms_loaded", "warren_worker_rooms_loaded", "Rooms in memory."},
    {"players", "warren_worker_players", "Players who are awake in its rooms."},
    {"steps", "warren_worker_steps_total", "Steps that its actors have taken."},
    {"queued", "warren_worker_queued_messages", "Messages waiting in inboxes."},
    {"refused", "warren_worker_refused_messages_total", "Messages that met a full inbox."},
    {"mail_pending", "warren_worker_pending_mail", "Durable mail that is not yet acknowledged."},
    {"handoffs", "warren_worker_handoffs_total", "Arrivals from another shard."},
    {"uncommitted_bytes", "warren_worker_uncommitted_bytes", "Writes that await their commit."},
    {"leaving", "warren_worker_leaving_actors", "Actors on their way to another shard."},
    {0},
};

static const family_t store_families[] = {
    {"commits", "warren_store_commits_total", "Transactions committed."},
    {"failed_commits", "warren_store_failed_commits_total", "Commits that failed."},
    {"writes", "warren_store_writes_total", "Workers' writes committed."},
    {"loads", "warren_store_loads_total", "Actors read from the file."},
    {"commit_total_us", "warren_store_commit_seconds_total", "Time spent on commits."},
    {"commit_max_us", "warren_store_longest_commit_seconds", "The longest commit so far."},
    {"failing", "warren_store_failing", "1 while the store cannot commit."},
    {0},
};

static const family_t gateway_families[] = {
    {"connections", "warren_gateway_connections", "Open sessions, logged in or not."},
    {"players", "warren_gateway_players", "Players who are logged in."},
    {"commands", "warren_gateway_commands_total", "Players' commands."},
    {"events", "warren_gateway_events_total", "Events sent, counted once per recipient."},
    {"resends", "warren_gateway_resends_total", "Requests repeated for want of an answer."},
    {0},
};

static void add_heading(GString *page, const char *name, const char *help)
{
    g_string_append_printf(page, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
                           g_str_has_suffix(name, "_total") ? "counter" : "gauge");
}

static void add_sample(GString *page, const char *name, const char *labels, uint64_t value)
{
    if (strstr(name, "_seconds") != NULL) {
        g_string_append_printf(page, "%s%s %" PRIu64 ".%06" PRIu64 "\n", name, labels,
                               value / G_USEC_PER_SEC, value % G_USEC_PER_SEC);
    } else {
        g_string_append_printf(page, "%s%s %" PRIu64 "\n", name, labels, value);
    }
}

static void add_single(GString *page, const char *name, const char *help, uint64_t value)
{
    add_heading(page, name, help);
    add_sample(page, name, "", value);
}

/* A text counts as 1 if it is there. */
static uint64_t value_of(const ProtobufCMessage *row, const char *name)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(row->descriptor, name);
    const void *member = field_member(row, field);
    if (field->type == PROTOBUF_C_TYPE_STRING) {
        return *(char *const *)member != NULL;
    }
    return field->type == PROTOBUF_C_TYPE_UINT32 ? *(const uint32_t *)member
                                                 : *(const uint64_t *)member;
}

/* A process has one gateway, whose name changes with each start, so that has no label. */
static char *labels_of(const ProtobufCMessage *row)
{
    if (row->descriptor == &warren__worker_stats__descriptor) {
        const Warren__WorkerStats *worker = (const Warren__WorkerStats *)row;
        return g_strdup_printf("{shard=\"%u\",worker=\"%u\"}", worker->shard, worker->worker);
    }
    if (row->descriptor == &warren__store_stats__descriptor) {
        return g_strdup_printf("{shard=\"%u\"}", ((const Warren__StoreStats *)row)->shard);
    }
    return g_strdup("");
}

static void add_table(GString *page, const family_t *families, ProtobufCMessage *const *rows,
                      size_t count)
{
    for (const family_t *family = families; count > 0 && family->name != NULL; family++) {
        add_heading(page, family->name, family->help);
        for (size_t i = 0; i < count; i++) {
            g_autofree char *labels = labels_of(rows[i]);
            add_sample(page, family->name, labels, value_of(rows[i], family->field));
        }
    }
}

void page_add_stations(GString *page, const Warren__Stats *stats, unsigned silent)
{
    add_table(page, worker_families, (ProtobufCMessage **)stats->workers, stats->n_workers);
    add_table(page, store_families, (ProtobufCMessage **)stats->stores, stats->n_stores);
    add_table(page, gateway_families, (ProtobufCMessage **)stats->gateways, stats->n_gateways);
    add_single(page, "warren_silent_stations",
               "Workers, stores and gateways of this process that did not answer this scrape.",
               silent);
}

static void add_peers(GString *page, const directory_t *directory)
{
    g_autoptr(arena_t) arena = arena_new();
    size_t count = 0;
    const known_node_t *known = directory_nodes(directory, arena, &count);
    uint64_t up = 0;
    uint64_t down = 0;
    for (size_t i = 0; i < count; i++) {
        up += !known[i].is_local && known[i].is_reachable;
        down += !known[i].is_reachable;
    }
    add_heading(page, "warren_peers", "Other processes that this one knows of.");
    add_sample(page, "warren_peers", "{state=\"up\"}", up);
    add_sample(page, "warren_peers", "{state=\"down\"}", down);

    const Warren__Roster *roster = directory_roster(directory, arena);
    uint64_t missing = 0;
    for (size_t i = 0; i < roster->n_members; i++) {
        const Warren__Member *member = roster->members[i];
        missing += !member->drained && directory_shard_life(directory, member->shard) == 0;
    }
    add_single(page, "warren_shards_down", "Shards that are not drained and cannot be reached.",
               missing);
}

void page_add_cluster(GString *page, const directory_t *directory, const bridge_counts_t *counts)
{
    add_peers(page, directory);
    record_state_t record = directory_record_state(directory);
    if (record != RECORD_EMBEDDED) {
        add_single(page, "warren_etcd_in_touch", "1 while etcd answers.",
                   record == RECORD_IN_TOUCH);
    }
    add_single(page, "warren_bus_sent_bytes_total", "Batches sent to other processes, in bytes.",
               counts->sent_bytes);
    add_single(page, "warren_bus_received_bytes_total", "Batches from other processes, in bytes.",
               counts->received_bytes);
    add_single(page, "warren_bus_dropped_batches_total",
               "Batches for a process that was down or a queue that was full.",
               counts->dropped_batches);
    add_single(page, "warren_bus_refused_frames_total",
               "Frames of another version, cluster, epoch or node.", counts->refused_frames);
}

static uint64_t microseconds_in(struct timeval time)
{
    return (uint64_t)time.tv_sec * G_USEC_PER_SEC + (uint64_t)time.tv_usec;
}

static void add_memory(GString *page)
{
    g_autofree char *sizes = NULL;
    if (!g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL)) {
        return;
    }
    uint64_t page_bytes = (uint64_t)sysconf(_SC_PAGESIZE);
    char *rest = NULL;
    add_single(page, "process_virtual_memory_bytes", "Address space in use.",
               g_ascii_strtoull(sizes, &rest, 10) * page_bytes);
    add_single(page, "process_resident_memory_bytes", "Memory in use.",
               g_ascii_strtoull(rest, NULL, 10) * page_bytes);
}

static void add_descriptors(GString *page)
{
    struct rlimit limit;
    g_autoptr(GDir) descriptors = g_dir_open("/proc/self/fd", 0, NULL);
    if (descriptors == NULL || getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return;
    }
    uint64_t count = 0;
    while (g_dir_read_name(descriptors) != NULL) {
        count++;
    }
    add_single(page, "process_open_fds", "Open file descriptors.", count);
    add_single(page, "process_max_fds", "The limit on file descriptors.", limit.rlim_cur);
}

void page_add_process(GString *page, int64_t started_at_ms)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    add_single(page, "process_cpu_seconds_total", "User and system CPU time.",
               microseconds_in(usage.ru_utime) + microseconds_in(usage.ru_stime));
    add_single(page, "process_start_time_seconds", "When the process started, in Unix time.",
               (uint64_t)started_at_ms * 1000);
    add_memory(page);
    add_descriptors(page);
}
