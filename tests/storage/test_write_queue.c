#include "messages/codec.h"
#include "storage/write_queue.h"
#include "tests/storage/draft.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glob.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define ONE "worker:0.1"
#define TWO "worker:0.2"
#define DESK "desk:a"

static scratch_t *scratch;
static const char *path;
static store_t *store;
static write_queue_t *queue;
static station_t station;
static arena_t *arena;
static int64_t now_ms;
static int64_t deadline_ms;
static GString *logged;
static GString *notices;              /* The last turn's Committed envelopes, a line each. */
static const Warren__Envelope *reply; /* The last turn's last other envelope. */

static void note_log(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                     const char *message, G_GNUC_UNUSED void *data)
{
    g_string_append_printf(logged, "%s\n", message);
}

static void set_up(void)
{
    faulty_disk_install();
    scratch = scratch_new();
    path = scratch_path(scratch, "shard-0.db");
    store = open_test_store(scratch_path(scratch, ""), 0);
    queue = write_queue_new(store, 0);
    station = write_queue_station(queue);
    arena = arena_new();
    logged = g_string_new(NULL);
    notices = g_string_new(NULL);
    g_log_set_default_handler(note_log, NULL);
}

static void tear_down(void)
{
    g_string_free(notices, TRUE);
    g_string_free(logged, TRUE);
    arena_free(arena);
    write_queue_free(queue);
    store_close(store);
    scratch_free(scratch);
}

TestSuite(write_queue, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void note_output(G_GNUC_UNUSED void *context, const char *mailbox, const uint8_t *bytes,
                        size_t size)
{
    const Warren__Batch *batch = codec_unpack(arena, &warren__batch__descriptor, bytes, size);
    for (size_t i = 0; i < batch->n_envelopes; i++) {
        const Warren__Envelope *envelope =
            codec_unpack(arena, &warren__envelope__descriptor, batch->envelopes[i].data,
                         batch->envelopes[i].len);
        cr_assert_str_eq(envelope->to, mailbox);
        cr_assert_str_eq(envelope->from, "store:0");
        if (envelope->body_case == WARREN__ENVELOPE__BODY_COMMITTED) {
            g_string_append_printf(notices, "%s %" PRIu64 "%s\n", mailbox,
                                   envelope->committed->number,
                                   envelope->committed->failing ? " failing" : "");
        } else {
            reply = envelope;
        }
    }
}

static const char *turn_after(int64_t delay_ms)
{
    now_ms += delay_ms;
    deadline_ms = station.turn(station.self, now_ms);
    g_string_truncate(notices, 0);
    reply = NULL;
    postbag_flush(station.outgoing, note_output, NULL);
    return notices->str;
}

static void deliver(const char *from, Warren__Envelope *envelope)
{
    envelope->to = "store:0";
    envelope->from = (char *)from;
    station.receive(station.self, &(parcel_t){.envelope = envelope}, now_ms);
}

/* Sets the quantity of the quay's coins. */
static void send_write(const char *from, uint64_t number, uint32_t coins)
{
    g_autoptr(GByteArray) rows = g_byte_array_new();
    draft_thing(rows, (thing_t){"quay#1", "coin", NULL, coins});
    Warren__ActorWrite actor = draft_write("room:quay", rows);
    Warren__Write write = WARREN__WRITE__INIT;
    write.number = number;
    write.n_actors = 1;
    write.actors = (Warren__ActorWrite *[]){&actor};
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_WRITE;
    envelope.write = &write;
    deliver(from, &envelope);
}

static const Warren__Loaded *ask_load(const char *from)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOAD;
    envelope.load = "room:quay";
    deliver(from, &envelope);
    turn_after(0);
    cr_assert_str_eq(reply->to, from);
    cr_assert_str_eq(reply->loaded->actor, "room:quay");
    return reply->loaded;
}

static const Warren__Found *ask_find(const char *entity)
{
    Warren__Find find = WARREN__FIND__INIT;
    find.ticket = 41;
    find.entity = (char *)entity;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_FIND;
    envelope.find = &find;
    deliver(DESK, &envelope);
    turn_after(0);
    cr_assert_eq(reply->found->ticket, 41);
    return reply->found;
}

static const Warren__StoreStats *ask_stats(void)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.id = 42;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATS;
    request.stats = &nothing;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = &request;
    deliver(DESK, &envelope);
    turn_after(0);
    cr_assert_eq(reply->admin_reply->id, 42);
    cr_assert_eq(reply->admin_reply->stats->n_stores, 1);
    return reply->admin_reply->stats->stores[0];
}

static void assert_batch_and_coins(const char *expected)
{
    assert_query(path, "SELECT batch, quantity FROM meta, entities", expected);
}

static int64_t batch_without_the_log(void)
{
    g_autoptr(sqlite3) db = database_open(path, DATABASE_READ_IMMUTABLE, NULL);
    int64_t batch = 0;
    cr_assert(database_query_number(db, "SELECT batch FROM meta", &batch, NULL));
    return batch;
}

static int times_logged(const char *text)
{
    int count = 0;
    for (const char *at = strstr(logged->str, text); at != NULL; at = strstr(at + 1, text)) {
        count++;
    }
    return count;
}

/* Commits one coin, and fails to commit two. */
static void start_failing(unsigned faults)
{
    send_write(ONE, 1, 1);
    cr_assert_str_eq(turn_after(0), ONE " 1\n");
    faulty_disk_set(path, faults);
    send_write(ONE, 2, 2);
    cr_assert_str_eq(turn_after(0), ONE " 1 failing\n");
}

Test(write_queue, commits_a_turns_writes_together_and_tells_each_worker_once)
{
    send_write(ONE, 1, 10);
    send_write(TWO, 1, 20);
    send_write(ONE, 2, 30);
    cr_assert_not(station.wind_down(station.self, now_ms));
    cr_assert_str_eq(turn_after(0), ONE " 2\n" TWO " 1\n");
    assert_batch_and_coins("1|30\n");
    cr_assert_eq(deadline_ms, STATION_NO_DEADLINE);
    cr_assert(station.wind_down(station.self, now_ms));

    cr_assert_str_eq(turn_after(1), "");
    send_write(TWO, 2, 40);
    cr_assert_str_eq(turn_after(0), TWO " 2\n");
    assert_batch_and_coins("2|40\n");

    const Warren__StoreStats *stats = ask_stats();
    cr_assert_eq(stats->commits, 2);
    cr_assert_eq(stats->writes, 4);
    cr_assert_null(stats->failing);
}

Test(write_queue, answers_loads_and_finds)
{
    cr_assert_eq(ask_load(ONE)->rows->n_entities, 0);
    cr_assert_null(ask_find("quay#1")->actor);
    send_write(ONE, 1, 10);
    turn_after(0);
    cr_assert_eq(ask_load(ONE)->rows->entities[0]->quantity, 10);
    cr_assert_str_eq(ask_find("quay#1")->actor, "room:quay");
    cr_assert_eq(ask_stats()->loads, 2);
}

Test(write_queue, says_so_when_it_cannot_read)
{
    send_write(ONE, 1, 10);
    turn_after(0);
    operator_execute(path, "UPDATE entities SET quantity = 11"); /* Empties the page cache. */
    faulty_disk_set(path, DISK_READ_FAILS);
    cr_assert_null(ask_load(ONE)->rows);
    assert_contains(logged->str, "CANNOT LOAD room:quay");
    cr_assert(ask_find("quay#1")->failed);

    faulty_disk_set(path, DISK_HEALTHY);
    cr_assert_eq(ask_load(ONE)->rows->entities[0]->quantity, 11);
}

Test(write_queue, holds_everything_on_a_full_disk_and_commits_it_in_order_afterwards)
{
    start_failing(DISK_FULL);
    cr_assert_eq(deadline_ms, now_ms + WRITE_QUEUE_RETRY_MS);
    send_write(ONE, 3, 3);
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), "");
    assert_contains(ask_stats()->failing, "disk is full");
    cr_assert_not(station.wind_down(station.self, now_ms));

    faulty_disk_set(path, DISK_HEALTHY);
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS - 1), "");
    assert_batch_and_coins("1|1\n");
    cr_assert_str_eq(turn_after(1), ONE " 3\n");
    assert_batch_and_coins("3|3\n");
    cr_assert(station.wind_down(station.self, now_ms));
    cr_assert_eq(ask_stats()->failed_commits, 2);
    cr_assert_null(ask_stats()->failing);
}

Test(write_queue, goes_on_reading_on_a_full_disk_and_warns_workers_that_only_load)
{
    start_failing(DISK_FULL);
    turn_after(WRITE_QUEUE_RETRY_MS);
    cr_assert_eq(ask_load(TWO)->rows->entities[0]->quantity, 1);
    cr_assert_str_eq(notices->str, TWO " 0 failing\n");
    cr_assert_str_eq(ask_find("quay#1")->actor, "room:quay");

    faulty_disk_set(path, DISK_HEALTHY);
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), ONE " 2\n" TWO " 0\n");
}

static size_t count_descriptors(void)
{
    glob_t found;
    cr_assert_eq(glob("/proc/self/fd/*", 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

Test(write_queue, complains_every_few_seconds_and_leaks_nothing_however_long_it_fails)
{
    start_failing(DISK_FULL);
    cr_assert_eq(times_logged("CANNOT SAVE"), 1);
    turn_after(WRITE_QUEUE_RETRY_MS);
    size_t descriptors = count_descriptors();
    while (now_ms < 3 * WRITE_QUEUE_COMPLAINT_MS) {
        turn_after(WRITE_QUEUE_RETRY_MS);
    }
    cr_assert_eq(times_logged("CANNOT SAVE"), 4);
    cr_assert_eq(count_descriptors(), descriptors);

    faulty_disk_set(path, DISK_HEALTHY);
    turn_after(WRITE_QUEUE_RETRY_MS);
    turn_after(WRITE_QUEUE_COMPLAINT_MS);
    cr_assert_eq(times_logged("saving again after 15 s"), 1);
}

Test(write_queue, writes_a_batch_again_after_a_failed_sync)
{
    start_failing(DISK_SYNC_FAILS);
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), "");
    assert_batch_and_coins("1|1\n");

    faulty_disk_set(path, DISK_HEALTHY);
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), ONE " 2\n");
    assert_batch_and_coins("2|2\n");
}

Test(write_queue, acknowledges_a_failed_batch_that_turns_up_only_once_it_is_durable)
{
    start_failing(DISK_SYNC_FAILS | DISK_FAILED_SYNC_SHOWS);
    assert_batch_and_coins("2|2\n");
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), "");

    faulty_disk_set(path, DISK_HEALTHY);
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), ONE " 2\n");
    cr_assert_eq(batch_without_the_log(), 2);

    send_write(ONE, 3, 3);
    cr_assert_str_eq(turn_after(0), ONE " 3\n");
    assert_batch_and_coins("3|3\n");
}

Test(write_queue, waits_out_an_operators_lock)
{
    g_autoptr(sqlite3) intruder = database_open(path, DATABASE_WRITE, NULL);
    cr_assert(database_execute(intruder, "BEGIN IMMEDIATE", NULL));
    send_write(ONE, 1, 1);
    cr_assert_str_eq(turn_after(0), ONE " 0 failing\n");
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), "");
    assert_contains(ask_stats()->failing, "locked by another program");

    cr_assert(database_execute(intruder, "ROLLBACK", NULL));
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), ONE " 1\n");
}

Test(write_queue, does_not_write_over_a_file_whose_history_has_changed)
{
    start_failing(DISK_FULL);
    faulty_disk_set(path, DISK_HEALTHY);
    operator_execute(path, "UPDATE meta SET batch = 0");
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), "");
    assert_contains(ask_stats()->failing, "at batch 0, not 1");
}

/* Returns the limit that it replaces. */
static struct rlimit limit_file_size(rlim_t bytes)
{
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}), 0);
    return usual;
}

Test(write_queue, names_the_systems_cause_when_a_file_may_not_grow)
{
    send_write(ONE, 1, 1);
    struct rlimit usual = limit_file_size(1000);
    turn_after(0);
    turn_after(WRITE_QUEUE_RETRY_MS);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_contains(ask_stats()->failing, "File too large");
    cr_assert_str_eq(turn_after(WRITE_QUEUE_RETRY_MS), ONE " 1\n");
}

/* Returns the number of the last write. */
static uint32_t write_until_the_log_is_long(uint32_t number)
{
    while (!store_is_log_long(store)) {
        number++;
        send_write(ONE, number, number);
        cr_assert_str_eq(turn_after(0), arena_printf(arena, ONE " %u\n", number));
    }
    return number;
}

Test(write_queue, folds_a_long_log_after_acknowledging_and_not_too_often)
{
    uint32_t first = write_until_the_log_is_long(0);
    cr_assert_eq(batch_without_the_log(), 0);
    cr_assert_eq(deadline_ms, now_ms);
    turn_after(0);
    cr_assert_eq(batch_without_the_log(), first);

    uint32_t second = write_until_the_log_is_long(first);
    turn_after(WRITE_QUEUE_FOLD_PAUSE_MS - 1);
    cr_assert_eq(batch_without_the_log(), first);
    cr_assert_eq(deadline_ms, now_ms + 1);
    turn_after(1);
    cr_assert_eq(batch_without_the_log(), second);
}

Test(write_queue, saves_again_by_folding_a_log_that_a_reader_let_fill_the_disk)
{
    g_autoptr(sqlite3) reader = database_open(path, DATABASE_READ, NULL);
    cr_assert(database_execute(reader, "BEGIN; SELECT * FROM meta", NULL));
    uint32_t number = write_until_the_log_is_long(0) + 1;
    struct stat log;
    cr_assert_eq(stat(scratch_path(scratch, "shard-0.db-wal"), &log), 0);

    struct rlimit usual = limit_file_size((rlim_t)log.st_size);
    send_write(ONE, number, number);
    turn_after(0);
    turn_after(WRITE_QUEUE_RETRY_MS);
    cr_assert(database_execute(reader, "COMMIT", NULL));
    const char *notice = turn_after(WRITE_QUEUE_RETRY_MS);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);

    cr_assert_str_eq(notice, arena_printf(arena, ONE " %u\n", number));
    cr_assert_eq(ask_stats()->failed_commits, 2);
    assert_batch_and_coins(arena_printf(arena, "%u|%u\n", number, number));
}

Test(write_queue, reports_a_failed_folding_and_tries_again_later)
{
    uint32_t number = write_until_the_log_is_long(0);
    faulty_disk_set(path, DISK_FULL);
    turn_after(0);
    cr_assert_eq(times_logged("cannot fold its log into the file"), 1);

    faulty_disk_set(path, DISK_HEALTHY);
    number = write_until_the_log_is_long(number);
    turn_after(WRITE_QUEUE_COMPLAINT_MS);
    cr_assert_eq(batch_without_the_log(), number);
}
