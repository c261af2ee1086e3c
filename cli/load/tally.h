/* What a run has counted. */
#pragma once

#include "cli/load/actions.h"
#include "cli/load/histogram.h"

typedef enum {
    VERDICT_OK,
    VERDICT_REFUSED, /* A fair outcome of the game. */
    VERDICT_FAILED,
    VERDICT_COUNT,
} verdict_t;

typedef struct {
    uint64_t verdicts[VERDICT_COUNT];
    histogram_t latency; /* From the intended time, whatever the verdict. */
} score_t;

typedef struct {
    char *name;
    uint64_t count;
    char *first; /* What happened the first time, in printable ASCII. */
} error_kind_t;

typedef struct {
    uint64_t kills;
    uint64_t deaths;
    uint64_t pursuits;        /* Times that a creature followed a bot into the next room. */
    uint64_t pursuits_across; /* Those from another shard. */
} fights_t;

/* Each bot counts its own. */
typedef struct {
    uint64_t steps;
    uint64_t rides; /* Tiles for which a roller carried it. */
    uint64_t teleports;
    uint64_t teleports_across; /* Those to another shard, which are handoffs too. */
} travels_t;

typedef struct {
    uint32_t online;
    uint64_t sent;
    score_t total;
    score_t by_action[ACTION_COUNT];
    uint64_t errors;     /* Failed actions, and all else that went wrong. */
    GArray *error_kinds; /* Of error_kind_t, in the order first seen. */
    uint64_t handoffs;
    fights_t fights;
    travels_t travels;
    uint64_t disconnects;
    uint64_t resumes;
    uint32_t retired;     /* Bots that were disconnected for good. */
    uint64_t idle;        /* Turns with nothing to do, spent on a look. */
    uint32_t stranded;    /* Bots that should walk, but ended in a room with no exit. */
    histogram_t lateness; /* From each turn's intended time to its sending. */
    int64_t elapsed_us;   /* These two run from the first turn to the end. */
    int64_t cpu_us;
    bool interrupted;
} tally_t;

tally_t *tally_new(void);
void tally_free(tally_t *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(tally_t, tally_free)

/* A failed action needs a tally_errors as well. */
void tally_action(tally_t *tally, action_kind_t kind, verdict_t verdict, int64_t latency_us);

void tally_errors(tally_t *tally, const char *kind, uint64_t count, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The actions that the server answered as it should: done, or fairly refused. */
uint64_t score_actions(const score_t *score);
