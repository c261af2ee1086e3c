/* The bytes that a socket has yet to take. A zeroed backlog is empty, and owns no memory. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    BACKLOG_INLINE_BYTES = 400 /* A few lines of chat, which so need no allocation. */
};

typedef struct {
    char *spilled; /* Holds all the bytes once they have outgrown `inline_bytes`; or NULL. */
    size_t spilled_capacity;
    size_t end;
    size_t sent;
    size_t largest_message; /* Since it was last empty. */
    char inline_bytes[BACKLOG_INLINE_BYTES];
} backlog_t;

/* Starts to fetch the memory that the next append writes to. */
void backlog_prefetch(const backlog_t *backlog);

void backlog_append(backlog_t *backlog, const void *bytes, size_t size);
void backlog_clear(backlog_t *backlog);
size_t backlog_size(const backlog_t *backlog);

/* Whether the reader is more than `limit` bytes behind. A few messages are not counted, so that
 * no view of a room is too large to be sent. */
bool backlog_exceeds(const backlog_t *backlog, size_t limit);

/* Sends what one call can without blocking. False if the connection is broken. */
bool backlog_send(backlog_t *backlog, int descriptor);
