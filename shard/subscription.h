/* A worker's copy of the commons, and its subscription to the world actor's bulletins.
 *
 * The worker asks until it is answered, and again now and then. So a lost envelope, or a world
 * actor that has forgotten its subscribers, delays news and loses none. */
#pragma once

#include "cluster/directory.h"
#include "messages/bus.pb-c.h"

enum {
    SUBSCRIPTION_RENEW_MS = 2000,
    SUBSCRIPTION_RENEW_IDLE_MS = 60000,
    SUBSCRIPTION_PATIENCE_MS = 2000,
};

typedef struct {
    Warren__Commons *commons; /* Never NULL. Each bulletin with news replaces it. */

    /* Where the world actor was at the last look. The life is 0 while it is out of reach. */
    uint32_t shard;
    uint64_t shard_life;

    int64_t asked_at_ms;
    int64_t ask_again_after_ms; /* 0 once the last question has been answered. */
    int64_t awaited_until_ms;
} subscription_t;

void subscription_init(subscription_t *subscription);
void subscription_destroy(subscription_t *subscription);

/* Call it whenever the directory has changed. */
void subscription_follow(subscription_t *subscription, const directory_t *directory,
                         int64_t now_ms);

/* When the worker should next ask. An idle worker is one that hosts no other actor. */
int64_t subscription_due_ms(const subscription_t *subscription, bool is_idle);

/* Whether to send `subscribe` now. If so, it counts as sent. */
bool subscription_take_turn(subscription_t *subscription, bool is_idle, int64_t now_ms);

void subscription_on_bulletin(subscription_t *subscription, const Warren__Commons *bulletin);

/* Whether the world actor has only just come within reach and has yet to answer, so that the copy
 * may be far behind, and will not be for long. */
bool subscription_is_awaited(const subscription_t *subscription);
