/* Where a server listens, and where it tells others to find it. */
#pragma once

#include "cli/serve/options.h"
#include "messages/cluster.pb-c.h"

/* Whether the options' addresses are well formed, and enough for others to find the node. */
bool addresses_check(const serve_options_t *options, GError **error);

/* Whether each port could be bound now. */
bool addresses_probe(const serve_options_t *options, GError **error);

/* Turns the node's addresses from those that are bound into those to advertise. */
void addresses_advertise(const serve_options_t *options, Warren__Node *node, arena_t *arena);
