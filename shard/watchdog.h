/* A thread that names, in the log, an actor that keeps its worker from everyone else. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

/* What a worker is doing. The worker writes it, and the watchdog reads it. */
typedef struct {
    const char *worker;
    _Atomic(const char *) actor; /* Interned. NULL between turns. */
    atomic_uint_fast64_t turns;
} pulse_t;

void pulse_begin(pulse_t *pulse, const char *actor);
void pulse_end(pulse_t *pulse);

typedef struct watchdog watchdog_t;

/* Copies the list. The pulses must outlive the watchdog. */
watchdog_t *watchdog_start(const pulse_t *const *pulses, size_t count, int64_t patience_ms,
                           GError **error);

/* Joins and frees it. It may be NULL. */
void watchdog_stop(watchdog_t *watchdog);
