/* A server as one node of a cluster. */
#pragma once

#include "cli/serve/server.h"
#include "cluster/agent.h"

/* It points into itself, so it stays where it is. */
typedef struct {
    server_t *server;
    Warren__Node node;
    Warren__Listing listing;
    etcd_t *etcd;
    agent_t *agent;
} member_t;

/* Gives the server, whose key must be loaded, a directory. Until member_join, a stop signal
 * interrupts any wait for etcd. */
void member_init(member_t *member, server_t *server, const char *name);

/* Lists the node in etcd with the server's open ports. False with no error after a stop signal. */
bool member_join(member_t *member, const shard_duties_t *duties, GError **error);

/* Returns NULL for a stop signal, or else why the node must not go on. */
const char *member_await_end(const member_t *member);

/* Stops the server, unlists it and frees all that member_init made. */
void member_leave(member_t *member);
