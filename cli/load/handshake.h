/* The HTTP exchange that opens a WebSocket, from the client's side. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct handshake handshake_t;

/* `subprotocol` may be NULL. */
handshake_t *handshake_new(const char *host, const char *path, const char *subprotocol);
void handshake_free(handshake_t *handshake);

const char *handshake_request(const handshake_t *handshake);

/* Reads more of the server's answer. `*used` falls short of `size` when frames follow it. */
bool handshake_read(handshake_t *handshake, const char *bytes, size_t size, size_t *used,
                    GError **error);

bool handshake_is_done(const handshake_t *handshake);
