/* What the shards have committed, read back from their files after each commit and each start. */
#pragma once

#include "tests/simulator/process.h"

typedef struct truth truth_t;

/* One entity, in the one place where it is. */
typedef struct {
    const Warren__Entity *entity;
    const char *room;            /* Where it is, or is being mailed to. */
    const Warren__Arrival *mail; /* NULL unless it is in the mail. */
} sighting_t;

/* The world as one whole, for invariants to look at. Valid until the next commit. */
typedef struct {
    GHashTable *rows;     /* Of each actor, from the shard that owns it. */
    GHashTable *owners;   /* That shard. */
    GHashTable *entities; /* sighting_t, by id. */
    GHashTable *tallies;  /* Warren__Tally over all rooms, by template. */
} reality_t;

truth_t *truth_new(void);
void truth_free(truth_t *truth);

void truth_expect_changes(sim_t *sim, const sim_process_t *shard, const Warren__Write *write);

/* These read, and then check every invariant. The shard has nothing uncommitted. */
void truth_read_changes(sim_t *sim, const sim_process_t *shard);
void truth_read_all(sim_t *sim, const sim_process_t *shard);

const reality_t *truth_reality(const sim_t *sim);

/* How many units of a template have been destroyed. */
uint64_t truth_destroyed(const sim_t *sim, const char *template);

/* NULL if the shard owns nothing. */
const char *truth_find_owned_by(const sim_t *sim, uint32_t shard);

/* Mail or a move that is not yet over and done with, or NULL. */
const char *truth_find_unrest(sim_t *sim);
