/* A connection to a running server's admin desk.
 *
 * Threads: a client belongs to one thread. Call bus_start_up first. */
#pragma once

#include "cli/admin_target.h"
#include "messages/admin.pb-c.h"
#include "messages/arena.h"

#include <stdbool.h>

enum {
    ADMIN_IN_FLIGHT_MAX = 256, /* Keep at most this many requests unanswered. */
};

typedef struct admin_client admin_client_t;

/* Connects to the `warren run` that serves `data_folder`. Fails quickly if there is none, or if
 * it refuses the key. */
admin_client_t *admin_client_connect(const char *data_folder, GError **error);

/* The same for a target that has been checked. Of a cluster's shards it takes the first that
 * answers, active ones before drained ones. */
admin_client_t *admin_client_connect_to(const admin_target_t *target, GError **error);

void admin_client_free(admin_client_t *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(admin_client_t, admin_client_free)

/* The HOST:PORT that it is connected to. */
const char *admin_client_address(const admin_client_t *client);

/* How long to wait for each reply. The default is longer than any request takes. */
void admin_client_set_patience(admin_client_t *client, int ms);

/* Waiting for a reply fails once `descriptor` can be read. */
void admin_client_give_up_on(admin_client_t *client, int descriptor);

bool admin_client_send(admin_client_t *client, const Warren__AdminRequest *request, GError **error);

/* Waits for the next reply, to any request. A refusal is a reply too: check its `code`. */
Warren__AdminReply *admin_client_receive(admin_client_t *client, arena_t *arena, GError **error);

/* Turns a refusal into an error. */
bool admin_reply_is_ok(const Warren__AdminReply *reply, GError **error);

/* Sends one request and waits for its reply. A refusal is an error. */
Warren__AdminReply *admin_client_call(admin_client_t *client, const Warren__AdminRequest *request,
                                      arena_t *arena, GError **error);

/* Where the gateways take WebSocket clients, as HOST:PORT, ended by NULL. The list is empty if
 * the cluster has no gateway, or was reached without etcd. */
const char *const *admin_client_web_addresses(const admin_client_t *client);
