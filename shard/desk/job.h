/* One admin request while the desk works on it, and what orders can do with it. */
#pragma once

#include "messages/alarms.h"
#include "messages/token.h"
#include "shard/desk/clearance.h"
#include "shard/desk/desk.h"
#include "shard/desk/lectern.h"
#include "shard/desk/lookout.h"
#include "shard/desk/scribe.h"

/* A kind of request. A new one is a row in orders.c. Each function must finish the job, or send
 * something on its behalf. */
typedef struct {
    Warren__AdminRequest__BodyCase body_case;
    void (*start)(job_t *job);
    /* Takes the answer to job_ask, or the merged answers to job_gather. */
    void (*on_reply)(job_t *job, Warren__AdminReply *reply);
    Warren__AdminReply__BodyCase gathers;
    bool needs_placements; /* It starts once every room has a shard. */
} order_t;

/* NULL for a request that this build does not know. */
const order_t *order_for(const Warren__AdminRequest *request);

struct desk {
    char *address;
    edition_t *edition;
    world_t *world; /* The edition's, held. A reload replaces it between any two turns of a job. */
    directory_t *directory;
    desk_hooks_t hooks;
    postbag_t *outgoing;
    arena_t *scratch; /* Lasts until the end of the turn. */
    GHashTable *jobs; /* By ticket. */
    GSequence *alarms;
    lookout_t lookout;
    lectern_t lectern;
    scribe_t scribe;
    bool is_leading_reload;
    uint64_t tickets;
    uint64_t salt; /* Random, and new with each start. */
    int64_t now_ms;
};

/* Asks for a shard for each room that has none. Returns whether there were any. */
bool desk_want_unplaced_rooms(desk_t *desk);

/* An envelope for an address that is out of reach is dropped. */
void desk_post(desk_t *desk, const Warren__Envelope *envelope);
void desk_reply(desk_t *desk, const char *client, Warren__AdminReply *reply);

/* Unlike an operator's client, a gateway repeats its request until it has the last reply. If this
 * is such a repeat, it says that the work goes on, and returns true. */
bool desk_answer_repeat(desk_t *desk, const char *client, uint64_t id);

/* Has the job with that ticket, if there is one, go on now from its pause. */
void desk_cut_pause_short(desk_t *desk, uint64_t ticket);

/* The search for the room that has an entity. */
typedef struct {
    char *entity;
    Warren__AdminRequest *errand; /* What to ask of that room. */
    unsigned misses;
    unsigned misses_at_sighting; /* When it was last seen in the mail. */
    bool is_known_to_exist;
} search_t;

struct job {
    desk_t *desk;
    uint64_t ticket; /* Renewed with each round of questions, so that late answers miss. */
    char *client;    /* Its address, which is also its mailbox. */
    Warren__AdminRequest *request;
    const order_t *order;
    clearance_t clearance;
    int64_t give_up_at_ms;
    alarm_t alarm;

    GPtrArray *awaited; /* This round's envelopes that have had no answer. */
    int64_t resend_at_ms;
    GByteArray *gathered; /* The bodies of their replies, end to end; NULL unless gathering. */
    Warren__AdminReply__BodyCase gathers;

    void (*resume)(job_t *job); /* NULL unless it has paused. */
    int64_t resume_at_ms;
    const char *excuse;

    void *work; /* The order's own state, which is freed with the job. */
    GDestroyNotify free_work;
    search_t search;
    char *token;
};

/* These five are for the desk, whose table of jobs owns each new one. */
job_t *job_new(desk_t *desk, const char *client, const Warren__AdminRequest *request);
void job_free(void *data);
void job_take_reply(job_t *job, const char *from, Warren__AdminReply *reply);
void job_wake(job_t *job, int64_t now_ms); /* Its alarm has rung. */
void job_resume(job_t *job);               /* It has paused, and goes on now. */

/* Sends a reply that is not the last, if the request allows those. The job goes on. */
void job_report(job_t *job, Warren__AdminReply *reply);

/* Replies to the operator and frees the job. */
void job_finish(job_t *job, Warren__AdminReply *reply);
void job_fail(job_t *job, Warren__Code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A job fails a few seconds after its start, or after the last call of this. */
void job_keep_alive(job_t *job);

/* Ends the round, and calls `resume` after a while. If the job's time runs out first, it fails
 * with `excuse`, a static string. */
void job_pause(job_t *job, int64_t ms, void (*resume)(job_t *job), const char *excuse);

/* Forgets whom the job waits for, and takes a new ticket. */
void job_new_round(job_t *job);

/* Sends an envelope, and repeats it until it is answered. */
void job_send(job_t *job, const char *to, Warren__Envelope *envelope);

/* Starts a round that asks one actor. */
void job_ask(job_t *job, const char *to, const Warren__AdminRequest *request);

/* Asks one more in the same round. Each answer goes to `on_reply`, which ticks it off. */
void job_ask_also(job_t *job, const char *to, const Warren__AdminRequest *request);

/* False if `from` has already answered, or was not asked. */
bool job_tick_off(job_t *job, const char *from);

/* Starts a round that asks all reachable mailboxes of some kinds, as directory_mailboxes has
 * them. `request` is NULL for the job's own. */
void job_gather(job_t *job, unsigned kinds, const Warren__AdminRequest *request);
void job_gather_from(job_t *job, const GPtrArray *mailboxes, const Warren__AdminRequest *request);

/* Finds the room that has `entity`, and asks it `errand`. It looks again if the entity has moved
 * on, and fails the job if there is no such entity. */
void search_begin(job_t *job, const char *entity, const Warren__AdminRequest *errand);
void search_on_found(job_t *job, const Warren__Found *found);
void search_on_account(job_t *job, const Warren__LoginAnswer *answer);
void search_on_miss(job_t *job);
