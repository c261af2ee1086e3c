#include "gateway/backlog.h"

#include <errno.h>
#include <sys/socket.h>

enum {
    UNCOUNTED_MESSAGES = 8,
};

void backlog_append(backlog_t *backlog, const void *bytes, size_t size)
{
    if (backlog->bytes == NULL) {
        backlog->bytes = g_string_sized_new(size);
    }
    g_string_append_len(backlog->bytes, bytes, (gssize)size);
    backlog->largest_message = MAX(backlog->largest_message, size);
}

void backlog_clear(backlog_t *backlog)
{
    if (backlog->bytes != NULL) {
        g_string_free(backlog->bytes, true);
    }
    *backlog = (backlog_t){0};
}

size_t backlog_size(const backlog_t *backlog)
{
    return backlog->bytes == NULL ? 0 : backlog->bytes->len - backlog->sent;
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
        send(descriptor, backlog->bytes->str + backlog->sent, backlog_size(backlog), MSG_NOSIGNAL);
    if (taken < 0) {
        return errno == EAGAIN || errno == EINTR;
    }
    backlog->sent += (size_t)taken;
    if (backlog_size(backlog) == 0) {
        backlog_clear(backlog);
    } else if (backlog->sent > backlog_size(backlog)) {
        /* Moving only the smaller half keeps the cost of a long backlog linear. */
        g_string_erase(backlog->bytes, 0, (gssize)backlog->sent);
        backlog->sent = 0;
    }
    return true;
}
