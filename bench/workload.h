/* A workload is a file in workloads/, a line here and a row in main.c. */
#pragma once

#include "bench/figures.h"
#include "bench/peers.h"

#include <signal.h>

/* What every workload is told. */
typedef struct {
    int rounds;
    int seconds;          /* Measured in each turn. */
    char **peers;         /* The peers to run beside Warren; NULL for all. */
    const char *programs; /* The folder that holds the built servers. */
    int server_core;      /* This process keeps to another. */
    figures_t *earlier;   /* Those of the workloads that have run. */
    const volatile sig_atomic_t *interrupted;
} bench_t;

typedef struct {
    const char *name;
    /* Optional: its own options, and a check that names any that is wrong. */
    const GOptionEntry *options;
    bool (*check_options)(GError **error);
    int rounds_max; /* 0 for as many as --rounds asks. */
    /* Runs Warren and its peers in turn, and adds a sample to each figure. Rounds count from 0. */
    bool (*run_round)(const bench_t *bench, int round, figures_t *figures, GError **error);
    /* Prints a line that says what was measured. */
    void (*describe)(const bench_t *bench);
} workload_t;

extern const workload_t workload_chat;
extern const workload_t workload_capacity;
extern const workload_t workload_crowd;
extern const workload_t workload_durable;
extern const workload_t workload_handoff;
extern const workload_t workload_move;
extern const workload_t workload_ring;
extern const workload_t workload_rollers;
extern const workload_t workload_ticks;
extern const workload_t workload_growth;
extern const workload_t workload_overload;

/* Fails if --peers has a name that is no peer's. */
bool bench_check_peers(const bench_t *bench, GError **error);

/* Whether --peers lets this one run. Warren always does. */
bool bench_wants_peer(const bench_t *bench, const char *name);

bool bench_open_venue(const bench_t *bench, uint32_t players, uint32_t per_room, venue_t *venue,
                      GError **error);

/* Kills the venue's process and removes its folder. After a failure it prints the log first. */
void bench_close_venue(venue_t *venue, bool has_failed);
