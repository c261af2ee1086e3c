/* Separate hosts on one switch, each a network namespace, as is the switch itself.
 *
 * The namespaces are held only by this process and its children, so the kernel removes them
 * however the test ends. Nothing in the machine's own namespace is changed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct hosts hosts_t;

/* NULL, with the reason in `obstacle`, if they cannot be made here. */
hosts_t *hosts_new(unsigned count, const char **obstacle);

/* Takes the calling thread back to where it was. */
void hosts_free(hosts_t *hosts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hosts_t, hosts_free)

/* The calling thread's new sockets and children are on that host. Returns its address. */
const char *hosts_enter(const hosts_t *hosts, unsigned host);

/* While a host is unplugged its packets vanish, and neither side is told. */
void hosts_plug(const hosts_t *hosts, unsigned host, bool is_plugged);
