#include "tests/support/stream.h"

#include "tests/support/server.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024,
    SHOWN_BYTES_MAX = 2000,
};

stream_t stream_connect(uint16_t port)
{
    return (stream_t){.descriptor = connect_to_port(port), .unread = g_string_new(NULL)};
}

void stream_close(stream_t *stream)
{
    close(stream->descriptor);
    g_string_free(stream->unread, true);
}

bool stream_read_more(stream_t *stream)
{
    struct pollfd watch = {.fd = stream->descriptor, .events = POLLIN};
    if (TEMP_FAILURE_RETRY(poll(&watch, 1, STREAM_WAIT_S * 1000)) == 0) {
        size_t skipped = stream->unread->len - MIN(stream->unread->len, SHOWN_BYTES_MAX);
        cr_assert_fail("nothing more came after:\n%s",
                       g_utf8_make_valid(stream->unread->str + skipped, -1));
    }
    char bytes[READ_BYTES];
    ssize_t size = TEMP_FAILURE_RETRY(read(stream->descriptor, bytes, sizeof(bytes)));
    if (size > 0) {
        g_string_append_len(stream->unread, bytes, size);
    }
    return size > 0;
}

bool stream_write(stream_t *stream, const void *bytes, size_t size)
{
    return TEMP_FAILURE_RETRY(send(stream->descriptor, bytes, size, MSG_NOSIGNAL)) == (ssize_t)size;
}

char *stream_take(stream_t *stream, size_t size)
{
    GString *taken = g_string_new_len(stream->unread->str, (gssize)size);
    g_string_erase(stream->unread, 0, (gssize)size);
    return g_string_free(taken, false);
}

char *stream_take_through(stream_t *stream, const char *text)
{
    do {
        const char *found = memmem(stream->unread->str, stream->unread->len, text, strlen(text));
        if (found != NULL) {
            return stream_take(stream, (size_t)(found - stream->unread->str) + strlen(text));
        }
    } while (stream_read_more(stream));
    return NULL;
}

char *stream_take_rest(stream_t *stream)
{
    while (stream_read_more(stream)) {
    }
    return stream_take(stream, stream->unread->len);
}
