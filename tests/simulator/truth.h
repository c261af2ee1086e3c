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
    GHashTable *states;   /* Warren__RoomState, by address. */
    /* Warren__Tally over all actors and their mail, by template. */
    GHashTable *item_tallies;
    GHashTable *creature_tallies;
    GPtrArray *vacancies; /* Each Warren__Vacancy that is in the mail. */
    GPtrArray *effects;   /* Likewise each Warren__EffectDef. */
    GPtrArray *charters;  /* And each Warren__Charter. */
} reality_t;

truth_t *truth_new(void);
void truth_free(truth_t *truth);

void truth_expect_changes(sim_t *sim, const sim_process_t *shard, const Warren__Write *write);

/* These read, and then check every invariant. The shard has nothing uncommitted. */
void truth_read_changes(sim_t *sim, const sim_process_t *shard);
void truth_read_all(sim_t *sim, const sim_process_t *shard);

const reality_t *truth_reality(const sim_t *sim);

/* How many units of an item have been destroyed. A cleanup forgets what one room has both made and
 * destroyed, so this is exact only for what no such room makes. */
uint64_t truth_destroyed(const sim_t *sim, const char *template);

/* Whether an entity is, or has been, on a disk. */
bool truth_has_had(const sim_t *sim, const char *id);

/* False too for an item that ended in the commit that made it. */
bool truth_was_item(const sim_t *sim, const char *id);

bool truth_has_left(const Warren__Rows *rows);

/* NULL if `rows` is, or has no such channel. */
const Warren__Channel *truth_channel(const Warren__Rows *rows, const char *peer);

/* NULL if the shard owns nothing. */
const char *truth_find_owned_by(const sim_t *sim, uint32_t shard);

/* A write, mail, an alarm or a move that is not yet over and done with, or NULL. */
const char *truth_find_unrest(sim_t *sim);
