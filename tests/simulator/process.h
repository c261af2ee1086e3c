/* A shard or a gateway, across its starts. */
#pragma once

#include "gateway/switchboard.h"
#include "shard/desk/desk.h"
#include "shard/shard.h"
#include "tests/simulator/sim.h"

typedef struct process sim_process_t;

typedef struct {
    sim_process_t *process;
    station_t station;
    occasion_t turn;
    int64_t deadline_ms;  /* As its last turn gave it. */
    unsigned timed_turns; /* Those that it took because of a deadline. */
} seat_t;

struct process {
    sim_t *sim;
    unsigned index;
    bool is_up;
    unsigned starts;
    int64_t skew_ms;
    int64_t paused_until_ms;
    occasion_t restart;
    int turns_to_live; /* It crashes after so many, unless this is 0. */

    directory_t *directory;
    Warren__Node *node;
    uint64_t listed_epochs[SIM_PROCESSES]; /* As its directory has them. */
    GPtrArray *seats;                      /* For a shard, its store's comes first. */

    const char *folder;
    const char *stale_folder; /* Has a copy of the folder as it was at `stale_epoch`. */
    uint64_t stale_epoch;
    edition_t *edition;
    store_t *store;
    shard_t *shard;
    desk_t *desk;

    switchboard_t *board;
};

/* It starts shortly. */
sim_process_t *sim_process_new(sim_t *sim, unsigned index);
void sim_process_free(sim_process_t *process);

bool sim_process_is_shard(const sim_process_t *process);
bool sim_process_is_running(const sim_process_t *process); /* Up, and not paused. */

/* The time by its own clock. */
int64_t sim_process_now_ms(const sim_process_t *process);

/* NULL if it has no such mailbox. */
seat_t *sim_process_seat(const sim_process_t *process, const char *mailbox);

/* Has the station take a turn soon, as if something had arrived. */
void sim_process_stir_seat(seat_t *seat);
void sim_process_stir(sim_process_t *process);

/* Ends it at once, with nothing more written or sent. It starts again after a while. */
void sim_process_crash(sim_t *sim, sim_process_t *process);

/* The end of the run. */
void sim_process_stop(sim_t *sim, sim_process_t *process);
