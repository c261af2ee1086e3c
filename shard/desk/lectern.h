/* A desk's own part in a reload, whichever desk leads it: it reads this process's copy of the
 * files, keeps the result for as long as the leader keeps asking, and switches the process to it.
 * Any step may be lost, late or repeated. */
#pragma once

#include "shard/desk/draft_world.h"

typedef struct job job_t;

/* All zeros is one that has had no reload. */
typedef struct {
    char *leader; /* These two name the latest reload. */
    uint64_t reload;
    bool is_open; /* It has been neither switched to nor dropped. */
    int64_t heard_at_ms;
    draft_world_t *draft;
    bool is_draft_stale; /* It is an earlier reload's, and is still being read. */
} lectern_t;

void lectern_clear(lectern_t *lectern);

/* Frees what nobody wants any more. Returns when to call again. */
int64_t lectern_tidy(lectern_t *lectern, int64_t now_ms);

/* The order `reload_step`. */
void lectern_take_step(job_t *job);
