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
    double lines_per_second; /* For each player. */
    uint32_t warm_up_s;
    uint32_t measured_s;
    /* Optional: how long to wait for lines after the last was due to be said. Any that are still
     * out are then counted as undelivered, and are no failure. */
    uint32_t grace_ms;
    /* Optional: a sleep between passes over the sockets. It adds up to that much to each latency,
     * and spares the generator a wake-up for each message. */
    uint32_t nap_us;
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
    uint64_t events;
    uint64_t undelivered;      /* Only with `grace_ms`. */
    double server_cpu_percent; /* Of one core. */
    double generator_cpu_percent;
    double generator_late_p99_ms; /* In sending. */
} chat_result_t;

typedef struct chat chat_t;

/* For a server that has just started. Nobody is seated yet. */
chat_t *chat_new(const peer_t *peer, venue_t *venue, GError **error);
void chat_free(chat_t *chat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chat_t, chat_free)

/* Seats the venue's first `players`, if they are not yet. */
bool chat_seat(chat_t *chat, uint32_t players, const volatile sig_atomic_t *interrupted,
               GError **error);

/* Seats the venue's first `players`, in whole rooms, and has them talk. Fails unless every player
 * hears every line of its room, once. It may be called again if all was delivered. */
bool chat_play(chat_t *chat, uint32_t players, const chat_plan_t *plan, chat_result_t *result,
               GError **error);

/* Plays once with all of the venue's players. */
bool chat_run(const peer_t *peer, venue_t *venue, const chat_plan_t *plan, chat_result_t *result,
              GError **error);
