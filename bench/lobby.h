/* A venue's players on the default loop: it connects them and sees them into their rooms. */
#pragma once

#include "bench/peers.h"

#include <signal.h>

typedef struct lobby lobby_t;

/* For each message that a player gets once it is seated. */
typedef void (*lobby_hook_t)(void *context, uint32_t player, const uint8_t *bytes, size_t size);

/* Books the venue, whose server is running. Nobody is seated yet. */
lobby_t *lobby_new(const peer_t *peer, venue_t *venue, lobby_hook_t hook, void *context,
                   GError **error);

/* Closes every socket, and runs the loop until it is empty. `lobby` may be NULL. */
void lobby_free(lobby_t *lobby);

/* Seats more players, until there are `players`. */
bool lobby_seat(lobby_t *lobby, uint32_t players, const volatile sig_atomic_t *interrupted,
                GError **error);

/* Runs the loop once, waiting for at most 100 ms. Fails once any player has lost its link. */
bool lobby_serve(lobby_t *lobby, const volatile sig_atomic_t *interrupted, GError **error);

websocket_t *lobby_socket(const lobby_t *lobby, uint32_t player);

uv_loop_t *lobby_loop(const lobby_t *lobby);
