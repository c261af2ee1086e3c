/* A test client's socket, with what has been read from it and not yet used. Waiting for longer
 * than STREAM_WAIT_S fails the test, showing what did arrive. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    STREAM_WAIT_S = 30,
};

typedef struct {
    int descriptor;
    GString *unread;
} stream_t;

stream_t stream_connect(uint16_t port);
void stream_close(stream_t *stream);

/* Adds to `unread`. False if the connection has ended instead. */
bool stream_read_more(stream_t *stream);

/* False if the connection has ended. */
bool stream_write(stream_t *stream, const void *bytes, size_t size);

/* Removes the first `size` unread bytes. The caller owns them, and a NUL follows them. */
char *stream_take(stream_t *stream, size_t size);

/* Takes the unread bytes up to the end of `text`. NULL if the connection ends first. */
char *stream_take_through(stream_t *stream, const char *text);

/* Takes all that arrives until the connection ends. */
char *stream_take_rest(stream_t *stream);
