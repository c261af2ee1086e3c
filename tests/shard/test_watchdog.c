#include "shard/watchdog.h"
#include "tests/support/suite.h"

#include <semaphore.h>

typedef struct {
    sem_t is_logged;
    char *first;
} log_t;

TestSuite(watchdog, .timeout = TEST_TIMEOUT_S);

static void keep_first(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                       const char *message, void *data)
{
    log_t *log = data;
    if (log->first == NULL) {
        log->first = g_strdup(message);
        sem_post(&log->is_logged);
    }
}

Test(watchdog, names_the_room_that_hogs_its_worker)
{
    log_t log = {0};
    sem_init(&log.is_logged, 0, 0);
    g_log_set_default_handler(keep_first, &log);
    pulse_t idle = {.worker = "worker:0.0"};
    pulse_t stuck = {.worker = "worker:0.1"};
    pulse_begin(&idle, "room:brisk");
    pulse_end(&idle);
    pulse_begin(&stuck, "room:tar-pit");

    const pulse_t *pulses[] = {&idle, &stuck};
    watchdog_t *watchdog = watchdog_start(pulses, G_N_ELEMENTS(pulses), 10, NULL);
    sem_wait(&log.is_logged);
    watchdog_stop(watchdog);
    assert_contains(log.first, "room:tar-pit has hogged worker:0.1 for ");
    g_free(log.first);
}
