#include "shard/watchdog.h"

#include "messages/clock.h"
#include "messages/errors.h"

#include <inttypes.h>
#include <pthread.h>
#include <semaphore.h>
#include <time.h>

enum {
    LOOKS_PER_PATIENCE = 4,
    LOOK_EVERY_MS_MAX = 1000,
};

typedef struct {
    const pulse_t *pulse;
    uint64_t turns;
    int64_t since_ms;
    int64_t warn_after_ms; /* It doubles, so that a stuck actor does not flood the log. */
} watch_t;

struct watchdog {
    GArray *watches;
    int64_t patience_ms;
    sem_t stop;
    pthread_t thread;
};

void pulse_begin(pulse_t *pulse, const char *actor)
{
    uint64_t turns = atomic_load_explicit(&pulse->turns, memory_order_relaxed);
    atomic_store_explicit(&pulse->turns, turns + 1, memory_order_relaxed);
    atomic_store_explicit(&pulse->actor, actor, memory_order_release);
}

void pulse_end(pulse_t *pulse)
{
    atomic_store_explicit(&pulse->actor, NULL, memory_order_release);
}

static void look(const watchdog_t *watchdog, watch_t *watch, int64_t now_ms)
{
    const char *actor = watch->pulse->actor;
    uint64_t turns = watch->pulse->turns;
    if (actor == NULL || turns != watch->turns) {
        watch->turns = turns;
        watch->since_ms = now_ms;
        watch->warn_after_ms = watchdog->patience_ms;
    } else if (now_ms - watch->since_ms >= watch->warn_after_ms) {
        g_warning("%s has hogged %s for %" PRId64 " ms", actor, watch->pulse->worker,
                  now_ms - watch->since_ms);
        watch->warn_after_ms *= 2;
    }
}

/* False once the watchdog is to stop. */
static bool doze(watchdog_t *watchdog)
{
    int64_t interval_ms = CLAMP(watchdog->patience_ms / LOOKS_PER_PATIENCE, 1, LOOK_EVERY_MS_MAX);
    int64_t until_us = g_get_monotonic_time() + interval_ms * 1000;
    struct timespec until = {until_us / G_USEC_PER_SEC, until_us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&watchdog->stop, CLOCK_MONOTONIC, &until) != 0;
}

static void *keep_watch(void *data)
{
    watchdog_t *watchdog = data;
    while (doze(watchdog)) {
        for (guint i = 0; i < watchdog->watches->len; i++) {
            look(watchdog, &g_array_index(watchdog->watches, watch_t, i), clock_now_ms());
        }
    }
    return NULL;
}

static void watchdog_free(watchdog_t *watchdog)
{
    sem_destroy(&watchdog->stop);
    g_array_unref(watchdog->watches);
    g_free(watchdog);
}

watchdog_t *watchdog_start(const pulse_t *const *pulses, size_t count, int64_t patience_ms,
                           GError **error)
{
    watchdog_t *watchdog = g_new0(watchdog_t, 1);
    watchdog->patience_ms = patience_ms;
    watchdog->watches = g_array_new(false, false, sizeof(watch_t));
    for (size_t i = 0; i < count; i++) {
        watch_t watch = {.pulse = pulses[i]};
        g_array_append_val(watchdog->watches, watch);
    }
    sem_init(&watchdog->stop, 0, 0);
    int cause = pthread_create(&watchdog->thread, NULL, keep_watch, watchdog);
    if (cause != 0) {
        error_set(error, "cannot start the watchdog: %s", g_strerror(cause));
        g_clear_pointer(&watchdog, watchdog_free);
    }
    return watchdog;
}

void watchdog_stop(watchdog_t *watchdog)
{
    if (watchdog != NULL) {
        sem_post(&watchdog->stop);
        pthread_join(watchdog->thread, NULL);
        watchdog_free(watchdog);
    }
}
