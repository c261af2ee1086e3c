/* WebSocket clients on a libuv loop. They send binary messages and answer pings.
 *
 * Threads: a dialer and its sockets belong to the loop's thread. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <uv.h>

enum {
    WEBSOCKET_OPENING_MAX = 128, /* To open at once without overflowing a listen queue. */
};

/* One server's address, and the buffers that its sockets share. It must outlive them. */
typedef struct dialer dialer_t;
typedef struct websocket websocket_t;

/* Hooks are called from the loop, never from within a call here. They may send and close. */
typedef struct {
    void (*opened)(void *context);
    void (*message)(void *context, const uint8_t *bytes, size_t size);
    /* The last call, also when it could not open. The socket must still be closed. */
    void (*lost)(void *context, const char *reason);
} websocket_hooks_t;

/* `address` is HOST:PORT. */
dialer_t *dialer_new(uv_loop_t *loop, const char *address, GError **error);
void dialer_free(dialer_t *dialer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(dialer_t, dialer_free)

const char *dialer_address(const dialer_t *dialer);

/* Starts to connect. Borrows `hooks`. `subprotocol` may be NULL. */
websocket_t *websocket_open(dialer_t *dialer, const char *path, const char *subprotocol,
                            const websocket_hooks_t *hooks, void *context, GError **error);

/* Only once it has opened. What the kernel will not take yet is queued: the caller bounds that. */
void websocket_send(websocket_t *socket, const uint8_t *bytes, size_t size);

/* No hook is called after this. The loop frees the socket, which may be NULL. */
void websocket_close(websocket_t *socket);
