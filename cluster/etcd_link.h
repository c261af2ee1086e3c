/* JSON over HTTP to whichever member of etcd answers.
 *
 * Threads: a link belongs to one thread at a time. */
#pragma once

#include "cluster/etcd_options.h"

#include <jansson.h>

typedef struct etcd_link etcd_link_t;

/* Borrows `options`, which have been checked. */
etcd_link_t *etcd_link_new(const etcd_options_t *options);
void etcd_link_free(etcd_link_t *link);

/* While `descriptor` is readable, calls fail and waits end at once. -1 for none. */
void etcd_link_set_interrupt(etcd_link_t *link, int descriptor);
bool etcd_link_is_interrupted(const etcd_link_t *link);

/* False if it was interrupted. */
bool etcd_link_sleep(const etcd_link_t *link, int duration_ms);

/* Takes `request`, and posts it to each member in turn until one answers, so it must be safe to
 * repeat. The caller owns the reply. A member's failure also ends the stream, which is thus
 * never left on one that is frozen. */
json_t *etcd_link_call(etcd_link_t *link, const char *method, json_t *request, GError **error);

/* Takes `request`, and starts a call whose replies keep coming. It replaces any earlier one. */
void etcd_link_open_stream(etcd_link_t *link, const char *method, json_t *request);
void etcd_link_close_stream(etcd_link_t *link);
bool etcd_link_is_streaming(const etcd_link_t *link);

/* The stream's next reply, which the caller owns, or NULL if none has come. */
json_t *etcd_link_read_stream(etcd_link_t *link);

/* Waits until the stream has news or ends, `descriptor` is readable, or the time is up. */
void etcd_link_wait(etcd_link_t *link, int descriptor, int timeout_ms);
