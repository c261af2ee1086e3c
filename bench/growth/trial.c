#include "bench/growth.h"

#define START_MS_MAX 5000.0
#define IDLE_CPU_PERCENT_MAX 1.0

enum {
    MIB = 1024 * 1024,
    NS_PER_US = 1000,
};

const char *trial_add(const trial_t *trial, const char *figure, double sample)
{
    const char *key =
        arena_printf(trial->venue->arena, "growth_%s_%u_%s", trial->name, trial->size, figure);
    figures_add(trial->figures, key, sample);
    return key;
}

bool trial_start(const trial_t *trial, const char *world, const char *figure, GError **error)
{
    venue_t *venue = trial->venue;
    process_free(venue->process);
    int64_t began_us = g_get_monotonic_time();
    venue->process = peer_warren_serve(venue, world, error);
    if (venue->process == NULL) {
        return false;
    }
    double took_ms = (double)(g_get_monotonic_time() - began_us) / G_TIME_SPAN_MILLISECOND;
    figures_at_most(trial->figures, trial_add(trial, figure, took_ms), START_MS_MAX);
    return true;
}

void trial_add_memory(const trial_t *trial)
{
    trial_add(trial, "mib", (double)process_resident_bytes(trial->venue->process) / MIB);
}

bool trial_add_idle_cpu(const trial_t *trial, party_t *party, int seconds, GError **error)
{
    int64_t before_ns = process_cpu_ns(trial->venue->process);
    int64_t began_us = g_get_monotonic_time();
    while (g_get_monotonic_time() - began_us < seconds * G_TIME_SPAN_SECOND) {
        if (party == NULL) {
            g_usleep(G_USEC_PER_SEC);
        } else if (!party_serve(party, error)) {
            return false;
        }
    }
    double used_us = (double)(process_cpu_ns(trial->venue->process) - before_ns) / NS_PER_US;
    double percent = 100 * used_us / (double)(g_get_monotonic_time() - began_us);
    figures_at_most(trial->figures, trial_add(trial, "idle_cpu_percent", percent),
                    IDLE_CPU_PERCENT_MAX);
    return true;
}
