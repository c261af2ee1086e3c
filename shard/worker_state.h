/* What a worker's files share.
 *
 *   worker.c         takes envelopes, and gives residents their turns
 *   lodging.c        whether an actor lives here: loading it, forwarding its envelopes, moving it
 *   worker_reload.c  takes up a new world
 *   worker_report.c  answers the desk's questions */
#pragma once

#include "messages/name_cache.h"
#include "shard/resident.h"
#include "shard/stopwatch.h"
#include "shard/subscription.h"
#include "shard/worker.h"

struct worker {
    worker_options_t options;
    uint32_t index;
    const char *mailbox; /* Interned, as is `store`. */
    const char *store;
    postbag_t *outgoing;
    world_t *world; /* That of `setting`, held. */
    setting_t setting;
    household_t house;
    subscription_t subscription;

    GTree *by_address;       /* The residents, in an order that is the same in every run. */
    GHashTable *residents;   /* The same, for speed. It owns them. */
    name_cache_t addressees; /* Those of them that have lately had an envelope. */
    GQueue runnable;
    GQueue stalled; /* They run again after the next commit. */
    GQueue removed; /* The addresses of rooms that have left the world, and are yet to be loaded. */
    GSequence *alarms;

    uint64_t directory_version;
    uint64_t roster_version;
    GPtrArray *gateways;   /* Those that were reachable at `directory_version`. */
    guint unplaced;        /* Residents that wait for their first placement. */
    guint rung;            /* Residents that only an alarm has woken. */
    bool is_holding_rooms; /* None is loaded until the commons come. */

    bool is_closed;
    uint64_t refused;
    pulse_t pulse;
    stopwatch_t *stopwatch; /* NULL unless someone has lately asked which rooms are busy. */
};

/* worker.c */

/* Fills in `to` and `from`. */
void worker_send(worker_t *worker, const char *mailbox, Warren__Envelope *envelope);
resident_t *worker_add_resident(worker_t *worker, const char *address);
void worker_remove_resident(worker_t *worker, resident_t *resident);
void worker_run_soon(worker_t *worker, resident_t *resident);
void worker_run_all_soon(worker_t *worker);
void worker_run_after_commit(worker_t *worker, resident_t *resident);

/* lodging.c */

/* Whether this worker is the one of its shard that would host the actor. */
bool lodging_is_my_turn(const worker_t *worker, const char *address);

/* Passes on an envelope for an actor that is placed elsewhere. False if it is not. */
bool lodging_forward(worker_t *worker, const Warren__Envelope *envelope);

/* The turn of a resident whose actor is not here, or is being sent here. It may remove the
 * resident. */
void lodging_take_turn(worker_t *worker, resident_t *resident, int64_t now_ms);

void lodging_on_loaded(worker_t *worker, const Warren__Loaded *loaded, int64_t now_ms);
void lodging_on_relocation(worker_t *worker, const char *from, const Warren__Relocation *move);
void lodging_on_relocated(worker_t *worker, const Warren__Placement *placement);

/* worker_reload.c */

void worker_follow_edition(worker_t *worker);

/* Whether all its actors have the edition's world. */
Warren__Readings *worker_report_reload(worker_t *worker, step_t *step);

/* worker_report.c */

void worker_report(worker_t *worker, const char *desk, const Warren__AdminRequest *request,
                   int64_t now_ms);
