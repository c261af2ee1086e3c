/* All that an actor may know and do while it handles a message: the time, and an outbox.
 *
 * The host empties the outbox afterwards. If the step is durable, none of it leaves before the
 * actor's changes are committed. */
#pragma once

#include "content/world.h"
#include "messages/arena.h"
#include "messages/bus.pb-c.h"
#include "messages/record.h"

#include <stdbool.h>

#define STEP_NEVER INT64_MAX

typedef struct scripts scripts_t;

/* What is the same for all actors of a worker. */
typedef struct {
    const world_t *world;
    uint32_t shard;
    uint64_t seed; /* The cluster's; rooms derive theirs from it. */
    bool keeps_ledger;
    const Warren__Commons *commons; /* The worker's copy, which may lag. */
    scripts_t *scripts;             /* The worker's Lua state. With NULL, no script runs. */
    const void *routes;
    bool (*can_reach)(const void *routes, const char *address);
} setting_t;

typedef struct {
    const char *to;
    uint8_t *bytes;
    size_t size;
} packed_t;

typedef struct {
    const setting_t *setting;
    const char *self;
    int64_t now_ms;
    bool is_congested; /* The store is failing or mail is piling up: start no journeys. */
    arena_t *scratch;  /* Lasts until the outbox is cleared. */

    GArray *envelopes;   /* Of packed_t. */
    GArray *letters;     /* Of packed_t. */
    GByteArray *rows;    /* Packed Rows, end to end. */
    size_t output_bytes; /* In `envelopes`. */
    bool is_durable;
} step_t;

void step_init(step_t *step, const setting_t *setting);
void step_destroy(step_t *step);
void step_clear(step_t *step);

bool step_can_reach(const step_t *step, const char *address);

/* Fills in `to` and `from`, and packs the envelope. It may be lost. */
void step_send(step_t *step, const char *to, Warren__Envelope *envelope);

/* Sends durable mail: it commits with this step, and takes effect exactly once. */
void step_post(step_t *step, const char *to, const Warren__Letter *letter);

void step_write(step_t *step, const Warren__Rows *rows);

/* Answers the admin request `ticket` of the desk at `desk`. `reply` needs only its body. */
void step_report(step_t *step, const char *desk, uint64_t ticket, Warren__AdminReply *reply);

/* As step_report, with a code and a message for the operator. */
void step_report_text(step_t *step, const char *desk, uint64_t ticket, Warren__Code code,
                      const char *message);

/* Tells a desk that it may forget an entry of the admin log. */
void step_report_logged(step_t *step, const char *desk, Warren__AdminLogEntry *entry);

/* Replies to a player's request, outside the order of their room's events. */
void step_reply(step_t *step, const char *gateway, uint64_t session, Warren__Reply *reply);

/* As step_reply, with only a code and a message. */
void step_answer(step_t *step, const Warren__Link *link, uint64_t request, Warren__Code code,
                 const char *message);

/* Has a gateway close a session. */
void step_evict(step_t *step, const Warren__Link *link, Warren__Goodbye__Reason reason);

/* A message with its defaults, or an array of pointers, in the step's scratch memory. */
void *step_new(step_t *step, const ProtobufCMessageDescriptor *descriptor);
void *step_list(step_t *step, size_t count);

/* Moves a string from the heap into the step's scratch memory. */
char *step_keep(step_t *step, char *text);

/* The time `duration_ms` after `from_ms`. A duration of `never` gives STEP_NEVER. */
int64_t step_time_after(int64_t from_ms, int64_t duration_ms);
