/* The simulator: three shards, two gateways and some bots, on one thread, from one seed.
 *
 * All that decides anything is the production code. Only its surroundings are stand-ins:
 *
 *   network.c   the bus, with its faults
 *   process.c   starting, pausing and killing shards and gateways, and their stations' turns
 *   registry.c  etcd, and the pings that tell who is reachable
 *   faults.c    what goes wrong, and when
 *   aims.c      crashes that wait for one moment of a teleport, a trade or the like
 *   bots.c      players; verbs.c and furnished_verbs.c are what they type
 *   operator.c  moves, teleports and kicks
 *   truth.c     what is on the disks; invariants.c checks it after each commit
 *   living.c    the invariants of creatures, shops, encounters and doors
 *   furnished.c those of furniture, trades and keepsakes
 *   cubby.c     those of a rental that runs out
 *   matches.c   those of a room game
 *   scripted.c  those of hooks, timers and mail
 *   moderation.c those of bans, mutes, roles and passwords
 *   dormitories.c those of sleepers who are sent away
 *   witness.c   checks what players are told against the truth and each other
 *   picture.c   what each bot believes of its room
 *   coverage.c  counts the work that is done */
#pragma once

#include "content/world.h"
#include "messages/alarms.h"
#include "messages/arena.h"
#include "messages/config.pb-c.h"
#include "tests/simulator/simulate.h"
#include "tests/support/scratch.h"

enum {
    SIM_SHARDS = 3,
    SIM_GATEWAYS = 2,
    SIM_PROCESSES = SIM_SHARDS + SIM_GATEWAYS, /* Shards first. */
    SIM_BOTS = 6,
    /* A clock that is further out than this can keep a timer from running out within a run. */
    SIM_TIMERS_END_UP_TO_SKEW_MS = 32000,
};

#define SIM_EPOCH_MS INT64_C(1800000000000)

typedef struct sim sim_t;

/* Something that happens at a time. It is part of `owner`. */
typedef struct {
    alarm_t alarm;
    void *owner;
    void (*happen)(sim_t *sim, void *owner);
    GDestroyNotify discard; /* Of `owner`, if the run ends first. May be NULL. */
} occasion_t;

/* How rough this run is. Each seed leaves some faults out, so that the rest go deeper. */
typedef struct {
    double drop;
    double repeat;
    double delay;
    int commit_ms_max;
    int think_ms_max;
    int fault_gap_ms_max;
    int skew_ms_max;
    unsigned fault_kinds; /* A bit for each row of the table in faults.c. */
} weather_t;

struct sim {
    GRand *random;
    int64_t now_ms;
    GSequence *agenda;
    weather_t weather;
    bool is_calm;          /* The faults have stopped. */
    int64_t stirred_at_ms; /* When a shard last committed, or a room last spoke. */
    FILE *trace;           /* May be NULL. */
    sim_result_t *result;

    bool is_furnished; /* Otherwise its rooms are living ones. */
    bool has_naps;     /* Bots stay away for long enough to be sent to dormitories. */
    const world_t *world;
    Warren__Config *config;
    scratch_t *scratch;
    arena_t *arena; /* Lasts for one step. */

    struct process *processes[SIM_PROCESSES];
    int64_t cut_until_ms[SIM_PROCESSES][SIM_PROCESSES]; /* From, to. */
    struct registry *registry;
    struct bot *bots[SIM_BOTS];
    struct operator_desk *operator_desk;
    struct truth *truth;
    struct witness *witness;
    struct furnished *furnished;
    struct cubby *cubby;
    struct matches *matches;
    struct scripted *scripted;
    struct moderation *moderation;
    struct dormitories *dormitories;
    occasion_t next_fault;
    sim_count_t aim; /* The kind of crash that this run lies in wait for. */
    int aimed_crashes_left;
};

/* From `least` to `most`, both included. */
int sim_roll(sim_t *sim, int least, int most);
bool sim_chance(sim_t *sim, double probability);

void occasion_init(occasion_t *occasion, void *owner, void (*happen)(sim_t *, void *));

/* Makes it happen no later than `delay_ms` from now. */
void sim_schedule(sim_t *sim, occasion_t *occasion, int64_t delay_ms);

void sim_run_for(sim_t *sim, int64_t ms);

void sim_note(sim_t *sim, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Ends the run, unless it has already failed. */
void sim_fail(sim_t *sim, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool sim_has_failed(const sim_t *sim);

#define SIM_COUNT(sim, what) ((sim)->result->counts[COUNT_##what]++)
