/* Turns HOST:PORT into numbers on a thread of its own. ZeroMQ would do it on the thread that
 * carries every link, so a slow name server would stall the whole bus. */
#pragma once

#include "messages/endpoint.h"

typedef struct lookup lookup_t;

/* NULL, with errno set, if there is no thread or descriptor for it. */
lookup_t *lookup_start(const char *address);

/* It need not be done. */
void lookup_abandon(lookup_t *lookup);

/* Readable once it is done. */
int lookup_descriptor(const lookup_t *lookup);
bool lookup_is_done(const lookup_t *lookup);

/* For one that is done. */
bool lookup_result(const lookup_t *lookup, endpoint_t *endpoint, GError **error);
