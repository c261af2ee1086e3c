/* The thread that joins a process's mailboxes to other processes and to admin clients.
 *
 * It listens on one TCP port, and dials every remote node in the directory. All links use CURVE
 * and admit only holders of the key. It tells the directory which nodes answer, and gives each
 * local station a turn whenever the directory changes.
 *
 * A process has one bridge. Start it before any remote node is listed, and stop it after the
 * stations, so that their last messages get out. */
#pragma once

#include "cluster/directory.h"
#include "messages/key.h"

enum {
    /* Raise it with any change to the bus's messages that an older build would misread. */
    BUS_PROTOCOL_VERSION = 1,
    BUS_BATCH_BYTES_MAX = 256 * 1024 * 1024,
    ADMIN_REQUEST_BYTES_MAX = 64 * 1024,
};

typedef struct bridge bridge_t;

typedef struct {
    const char *bind_to; /* HOST:PORT, with port 0 for a free one. */
    const cluster_key_t *key;
    directory_t *directory;
    /* The mailbox that takes admin requests, once the directory has it as local. NULL in a
     * gateway. */
    const char *desk;
} bridge_options_t;

/* Borrows the directory and copies the rest. The key's guard must be running. */
bridge_t *bridge_start(const bridge_options_t *options, GError **error);

/* Says which node this process is. Until then it serves only admin clients. A gateway passes NULL
 * for `cluster` while it does not know it, and calls again when it does. Safe on any thread. */
void bridge_introduce(bridge_t *bridge, const char *cluster, const char *node, uint64_t epoch);

/* HOST:PORT, as bound. */
const char *bridge_address(const bridge_t *bridge);

typedef struct {
    uint64_t sent_bytes; /* Of batches, to and from other nodes. */
    uint64_t received_bytes;
    uint64_t dropped_batches; /* For a node that was down, too large, or past a queue's limit. */
    uint64_t refused_frames;  /* Of another version, cluster, epoch or node, or malformed. */
} bridge_counts_t;

/* Safe on any thread. */
bridge_counts_t bridge_counts(const bridge_t *bridge);

/* Sends what is queued and a goodbye, for at most a second, and frees the bridge, which may be
 * NULL. */
void bridge_stop(bridge_t *bridge);
