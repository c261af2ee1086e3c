/* The queue behind a mailbox: a pair of inproc sockets that all senders share, so that a process
 * needs two descriptors a mailbox however many stations talk to each other. A chute lasts from its
 * first mention until bus_shut_down.
 *
 * Threads: any thread may put. Only the one that has claimed a chute may take. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <zmq.h>

enum {
    /* A chute that holds either of these refuses more, and the senders try again. */
    CHUTE_BATCHES_MAX = 200000,
    CHUTE_BYTES_MAX = 256 * 1024 * 1024,
};

typedef struct chute chute_t;

/* Call once before any other use of ZeroMQ, and bus_shut_down after the last. */
void bus_start_up(void);
void bus_shut_down(void);

/* A socket of the process's context that does not linger. NULL, with errno set, on failure. */
void *bus_socket(int type);
void bus_set_option(void *socket, int option, int value);

/* Readable when the socket may have news. Using the socket can swallow that signal. */
int bus_descriptor(void *socket);

/* How many batches the chutes have refused. */
uint64_t bus_refusals(void);

/* Gives every station a turn. */
void bus_wake_all(void);

/* Finds or makes the chute. NULL, with errno set, if there is no descriptor for it. */
chute_t *chute_named(const char *name);

/* Makes the caller the chute's reader, until chute_release. */
chute_t *chute_claim(const char *name, GError **error);
void chute_release(chute_t *chute);

/* False if it is full. */
bool chute_put(chute_t *chute, const void *batch, size_t size);

/* Ignores the limits, so the sender must keep its own. */
void chute_put_regardless(chute_t *chute, const void *batch, size_t size);

/* Replaces the contents of `frame`, which must be initialised. False if the chute is empty. */
bool chute_take(chute_t *chute, zmq_msg_t *frame);

/* The reader's end, for polling. */
void *chute_socket(const chute_t *chute);

/* --- The way out of the process. --- */

typedef bool (*chute_is_local_t)(const void *context, const char *mailbox);

/* Until this is called, every mailbox counts as local. Each frame of the chute that it returns is
 * a mailbox's name, a NUL and a batch. `is_local` is called on any thread. */
chute_t *chute_claim_exit(chute_is_local_t is_local, const void *context, GError **error);

/* From now on, what is not for a known chute is discarded. */
void chute_release_exit(void);

/* The chute of a local mailbox, or NULL if batches for it must go to chute_put_out. */
chute_t *chute_if_local(const char *mailbox);

/* False if the way out is full. */
bool chute_put_out(const char *mailbox, const void *batch, size_t size);
