/* A listening port. It turns connections into links, and refuses those that there is no room for.
 *
 * Threads: the gateway's. */
#pragma once

#include "gateway/link.h"

typedef struct listener listener_t;

typedef struct {
    const char *option; /* What the operator calls this port, for errors. */
    /* Gives a new link its protocol. */
    void (*serve)(link_t *link);
    /* Writes the reason, in a form that this port's clients show. */
    void (*refuse)(link_t *link, const char *reason);
} service_t;

/* `address` is HOST:PORT. Borrows the rest. */
listener_t *listener_open(link_set_t *links, const service_t *service, const char *address,
                          GError **error);

/* HOST:PORT, as bound. The caller owns it. */
char *listener_address(const listener_t *listener);

/* The loop frees it. `listener` may be NULL. */
void listener_close(listener_t *listener);
