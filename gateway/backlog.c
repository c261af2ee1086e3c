#include "gateway/backlog.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

enum {
    UNCOUNTED_MESSAGES = 8,
    CACHE_LINE_BYTES = 64,
};

static char *bytes_of(const backlog_t *backlog)
{
    return backlog->spilled != NULL ? backlog->spilled : (char *)backlog->inline_bytes;
}

static size_t capacity_of(const backlog_t *backlog)
{
    return backlog->spilled != NULL ? backlog->spilled_capacity : BACKLOG_INLINE_BYTES;
}

void backlog_prefetch(const backlog_t *backlog)
{
    __builtin_prefetch(bytes_of(backlog) + backlog->end);
    __builtin_prefetch(bytes_of(backlog) +
                       MIN(backlog->end + CACHE_LINE_BYTES, capacity_of(backlog)));
}

static void grow(backlog_t *backlog, size_t capacity)
{
    bool was_inline = backlog->spilled == NULL;
    backlog->spilled = g_realloc(backlog->spilled, capacity);
    backlog->spilled_capacity = capacity;
    if (was_inline) {
        memcpy(backlog->spilled, backlog->inline_bytes, backlog->end);
    }
}

void backlog_append(backlog_t *backlog, const void *bytes, size_t size)
{
    size_t end = backlog->end + size;
    if (end > capacity_of(backlog)) {
        grow(backlog, MAX(end, 2 * capacity_of(backlog)));
    }
    memcpy(bytes_of(backlog) + backlog->end, bytes, size);
    backlog->end = end;
    backlog->largest_message = MAX(backlog->largest_message, size);
}

void backlog_clear(backlog_t *backlog)
{
    g_clear_pointer(&backlog->spilled, g_free);
    backlog->end = 0;
    backlog->sent = 0;
    backlog->largest_message = 0;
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
    if (backlog_size(backlog) == 0) {
        return true;
    }
    char *bytes = bytes_of(backlog);
    ssize_t taken = send(descriptor, bytes + backlog->sent, backlog_size(backlog), MSG_NOSIGNAL);
    if (taken < 0) {
        return errno == EAGAIN || errno == EINTR;
    }
    backlog->sent += (size_t)taken;
    if (backlog_size(backlog) == 0) {
        backlog_clear(backlog);
    } else if (backlog->sent > backlog_size(backlog)) {
        /* Moving only the smaller half keeps the cost of a long backlog linear. */
        backlog->end = backlog_size(backlog);
        memmove(bytes, bytes + backlog->sent, backlog->end);
        backlog->sent = 0;
    }
    return true;
}
