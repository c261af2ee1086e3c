/* The admin desk on a thread, behind a TCP port that admits only holders of the key.
 *
 * A client is a REQ or DEALER socket. It sends an AdminRequest in one frame, after the empty
 * frame that REQ adds, and gets an AdminReply the same way. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"
#include "messages/key.h"

typedef struct admin_port admin_port_t;

/* `address` is the desk's on the bus. `bind_to` is HOST:PORT, with port 0 for a free one.
 * Borrows `world` and `directory`. The key's guard must be running. */
admin_port_t *admin_port_start(const char *address, const char *bind_to, const cluster_key_t *key,
                               const world_t *world, directory_t *directory, GError **error);

/* HOST:PORT, as bound. */
const char *admin_port_address(const admin_port_t *port);

/* It may be NULL. */
void admin_port_stop(admin_port_t *port);
