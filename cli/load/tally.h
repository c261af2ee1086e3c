/* What a run has counted. */
#pragma once

#include "cli/load/actions.h"
#include "cli/load/timeline.h"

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
    GTree *by_action;     /* A score_t for each name. */
    timeline_t *timeline; /* NULL until tally_start. */
    int64_t measured_from_us;
    uint64_t errors;     /* Failed actions, and all else that went wrong. */
    GArray *error_kinds; /* Of error_kind_t, in the order first seen. */
    uint64_t handoffs;
    fights_t fights;
    travels_t travels;
    uint64_t lines_due; /* For each line that a bot said, the other bots in its room. */
    uint64_t lines_heard;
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

/* Of what is due before `from_us`, only the errors count. */
void tally_start(tally_t *tally, int64_t from_us, int64_t duration_us);
bool tally_measures(const tally_t *tally, int64_t intended_us);

/* It has just been answered. A failed action needs a tally_errors as well. */
void tally_action(tally_t *tally, const char *name, verdict_t verdict, int64_t intended_us);

void tally_set_online(tally_t *tally, uint32_t online);

/* A room's events come in one order, so a speaker knows just who else should hear its line. */
void tally_speech(tally_t *tally, const outlook_t *outlook, news_t news);

/* It is 0 after a disconnect, as lines are then rightly missed. */
uint64_t tally_undelivered(const tally_t *tally);

void tally_errors(tally_t *tally, const char *kind, uint64_t count, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The actions that the server answered as it should: done, or fairly refused. */
uint64_t score_actions(const score_t *score);
