#include "gateway/backlog.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

enum {
    FIRST_CAPACITY = 512, /* A few lines of chat. */
    UNCOUNTED_MESSAGES = 8,
};

void backlog_append(backlog_t *backlog, const void *bytes, size_t size)
{
    size_t end = backlog->end + size;
    if (end > backlog->capacity) {
        backlog->capacity = MAX(end, MAX(2 * backlog->capacity, FIRST_CAPACITY));
        backlog->bytes = g_realloc(backlog->bytes, backlog->capacity);
    }
    memcpy(backlog->bytes + backlog->end, bytes, size);
    backlog->end = end;
    backlog->largest_message = MAX(backlog->largest_message, size);
}

void backlog_clear(backlog_t *backlog)
{
    g_free(backlog->bytes);
    *backlog = (backlog_t){0};
}

size_t backlog_size(const backlog_t *backlog)
{
    return backlog->end - backlog->sent;
}

bool backlog_exceeds(const backlog_t *backlog, size_t limit)
{
    return backlog_size(backlog) > limit + UNCOUNTED_MESSAGES * backlog->largest_message;
}

bool backlog_send(backlog_t *backlog, int descriptor)
{
    if (backlog->bytes == NULL) {
        return true;
    }
    ssize_t taken =
        send(descriptor, backlog->bytes + backlog->sent, backlog_size(backlog), MSG_NOSIGNAL);
    if (taken < 0) {
        return errno == EAGAIN || errno == EINTR;
    }
    backlog->sent += (size_t)taken;
    if (backlog_size(backlog) == 0) {
        backlog_clear(backlog);
    } else if (backlog->sent > backlog_size(backlog)) {
        /* Moving only the smaller half keeps the cost of a long backlog linear. */
        backlog->end = backlog_size(backlog);
        memmove(backlog->bytes, backlog->bytes + backlog->sent, backlog->end);
        backlog->sent = 0;
    }
    return true;
}
