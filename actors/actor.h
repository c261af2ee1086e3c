/* What a worker needs to know of a kind of actor.
 *
 * An actor is a deterministic state machine. It does no I/O and reads no clock: the same rows
 * and the same steps give the same output.
 *
 * Threads: only the worker that loaded an actor may touch it. */
#pragma once

#include "actors/step.h"

#define ACTOR_NO_DEADLINE INT64_MAX

typedef struct {
    const char *prefix; /* Of its addresses. */

    /* Copies what it needs of `rows`. NULL if they make no sense. */
    void *(*load)(const setting_t *setting, const char *address, const Warren__Rows *rows);
    void (*free)(void *actor);

    /* A kind that stores an alarm must answer `alarm` by writing its next one. */
    void (*receive)(void *actor, const Warren__Envelope *envelope, step_t *step);
    /* Applies durable mail. False, with nothing changed, if it cannot be understood.
     * NULL for a kind that takes none. */
    bool (*open_letter)(void *actor, const char *from, const Warren__Letter *letter, step_t *step);
    /* Turns down an envelope that met a full inbox. Its output is not held for any commit. */
    void (*refuse)(void *actor, const Warren__Envelope *envelope, step_t *step);

    /* Fires the timers that are due. Both are NULL for a kind with no timers. */
    void (*wake)(void *actor, step_t *step);
    int64_t (*deadline_ms)(const void *actor);

    /* Writes every change since the last save, lazy ones too. */
    void (*save)(void *actor, step_t *step);
    bool (*has_unsaved)(const void *actor);
    /* Whether those changes are all of the sort that is soon outdated, and so is saved less often.
     * NULL for a kind that has none. */
    bool (*has_only_fleeting_unsaved)(const void *actor);

    /* Takes an actor that was loaded under another world than the step's, and returns the one that
     * goes on in its place. NULL for a kind that keeps nothing of a world between steps. */
    void *(*renew)(void *actor, step_t *step);

    /* The rest are NULL for a kind that has nothing in memory but what is stored. */

    /* Whether it has such state now, and so must stay loaded. */
    bool (*is_busy)(const void *actor);
    /* That state, for a move to another shard. The caller owns it, and saves the actor next. */
    GBytes *(*pack_live)(void *actor, step_t *step);
    void (*unpack_live)(void *actor, const ProtobufCBinaryData *live, int64_t now_ms);
    /* Some gateway has become unreachable. */
    void (*on_gateway_lost)(void *actor, step_t *step);
    uint32_t (*count_players)(const void *actor);
} actor_kind_t;

extern const actor_kind_t room_kind;
extern const actor_kind_t bucket_kind;
extern const actor_kind_t world_kind;

/* NULL if `address` is not an actor's. */
const actor_kind_t *actor_kind_of(const char *address);
