/* The chat workload: each player says lines at a steady rate, and the whole room hears it.
 *
 * A line holds a marker and its intended time. The generator searches each message for the
 * marker and decodes nothing else, so it does the same work for every server. */
#pragma once

#include "bench/peers.h"

#include <signal.h>

enum {
    CHAT_LINE_BYTES = 40,
    CHAT_PER_ROOM = 20,
    CHAT_WARM_UP_S = 2,
};

typedef struct {
    uint32_t lines_per_second; /* For each player. */
    uint32_t warm_up_s;
    uint32_t measured_s;
    const volatile sig_atomic_t *interrupted;
    /* Optional: told of each measured line at each listener, by g_get_monotonic_time. */
    void (*heard)(void *context, int64_t intended_us, int64_t arrived_us);
    void *context;
} chat_plan_t;

typedef struct {
    double cpu_us_per_event;
    double kib_per_player; /* Growth of resident memory, from an empty server to the end. */
    double p50_ms;         /* From a line's intended time to its arrival at each listener. */
    double p99_ms;
} chat_result_t;

/* Plays one round on a server that has just started. Fails unless every player hears every line
 * of its room, once. */
bool chat_run(const peer_t *peer, venue_t *venue, const chat_plan_t *plan, chat_result_t *result,
              GError **error);
