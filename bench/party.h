/* Some of Warren's players, who do nothing until told. */
#pragma once

#include "bench/peers.h"
#include "messages/client.pb-c.h"

#include <signal.h>

typedef struct party party_t;

/* Is given each message that a player gets once logged in. Setting `error` fails the party. */
typedef void (*party_hook_t)(void *context, uint32_t player, const Warren__ServerMessage *message,
                             GError **error);

typedef struct {
    uint32_t first; /* Among the bots that the venue has enlisted. The party calls it player 0. */
    uint32_t count;
    party_hook_t hook; /* Optional. */
    void *context;
    const volatile sig_atomic_t *interrupted;
} party_plan_t;

/* Nobody is logged in yet. */
party_t *party_new(const venue_t *venue, const party_plan_t *plan, GError **error);

/* Closes every socket, and runs the loop until it is empty. `party` may be NULL. */
void party_free(party_t *party);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(party_t, party_free)

/* Returns once all are in. */
bool party_log_in(party_t *party, GError **error);

/* Runs the loop once, waiting for at most 100 ms. Fails once a link is lost or the hook has. */
bool party_serve(party_t *party, GError **error);

websocket_t *party_socket(const party_t *party, uint32_t player);

/* Player 0 types a line, which must succeed. Returns once it is answered. */
bool party_type(party_t *party, const char *line, GError **error);
