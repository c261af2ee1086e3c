#include "cli/admin/dashboard/rates.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

TestSuite(rates, .timeout = TEST_TIMEOUT_S);

enum {
    ELAPSED_MS = 2000,
};

/* A shard with two workers, whose counters are all `count`. */
typedef struct {
    Warren__WorkerStats workers[2];
    Warren__WorkerStats *worker_list[2];
    Warren__StoreStats store;
    Warren__StoreStats *store_list;
    Warren__Stats stats;
} reading_t;

static reading_t *reading_new(uint64_t count, uint64_t commit_total_us)
{
    reading_t *reading = g_new0(reading_t, 1);
    for (uint32_t i = 0; i < G_N_ELEMENTS(reading->workers); i++) {
        reading->workers[i] = (Warren__WorkerStats){.worker = i, .steps = count, .players = 3};
        reading->worker_list[i] = &reading->workers[i];
    }
    reading->store = (Warren__StoreStats){.commits = count, .commit_total_us = commit_total_us};
    reading->store_list = &reading->store;
    reading->stats = (Warren__Stats){.n_workers = G_N_ELEMENTS(reading->workers),
                                     .workers = reading->worker_list,
                                     .n_stores = 1,
                                     .stores = &reading->store_list};
    return reading;
}

/* -1 if it is absent. */
static int figure(const reading_t *before, const reading_t *after, const char *key)
{
    g_autoptr(json_t) rates = rates_between(&before->stats, &after->stats, ELAPSED_MS);
    const json_t *value =
        json_object_get(json_object_get(json_object_get(rates, "shards"), "0"), key);
    return value != NULL ? (int)json_number_value(value) : -1;
}

Test(rates, are_of_the_time_between_two_readings)
{
    g_autofree reading_t *before = reading_new(1000, 1000);
    g_autofree reading_t *after = reading_new(1010, 51000);
    cr_assert_eq(figure(before, after, "messages"), 10);
    cr_assert_eq(figure(before, after, "commits"), 5);
    cr_assert_eq(figure(before, after, "commit_ms"), 5);
    cr_assert_eq(figure(before, after, "players"), 6);
    cr_assert_eq(figure(after, after, "commit_ms"), -1);
}

Test(rates, are_unknown_when_counters_start_again)
{
    g_autofree reading_t *before = reading_new(1000, 1000);
    g_autofree reading_t *after = reading_new(10, 9000);
    cr_assert_eq(figure(before, after, "messages"), -1);
    cr_assert_eq(figure(before, after, "commit_ms"), -1);
    cr_assert_eq(figure(before, after, "players"), 6);
}

Test(rates, do_not_leap_when_a_silent_worker_answers_again)
{
    g_autofree reading_t *before = reading_new(1000, 0);
    g_autofree reading_t *after = reading_new(1010, 0);
    before->stats.n_workers = 1;
    cr_assert_eq(figure(before, after, "messages"), 5);
}
