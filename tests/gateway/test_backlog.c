#include "gateway/backlog.h"
#include "tests/support/suite.h"

#include <stdint.h>
#include <sys/socket.h>
#include <unistd.h>

TestSuite(backlog, .timeout = TEST_TIMEOUT_S);

Test(backlog, keeps_order_across_partial_sends_and_ends_with_no_memory)
{
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    backlog_t backlog = {0};
    const uint32_t count = 500000;
    for (uint32_t number = 0; number < count; number++) {
        backlog_append(&backlog, &number, sizeof(number));
    }
    g_autofree uint32_t *received = g_new(uint32_t, count);
    size_t size = 0;
    while (size < count * sizeof(uint32_t)) {
        cr_assert(backlog_send(&backlog, ends[0]));
        ssize_t taken = read(ends[1], (char *)received + size, count * sizeof(uint32_t) - size);
        cr_assert_gt(taken, 0);
        size += (size_t)taken;
    }
    uint32_t in_order = 0;
    while (in_order < count && received[in_order] == in_order) {
        in_order++;
    }
    cr_assert_eq(in_order, count);
    cr_assert_null(backlog.spilled);

    close(ends[1]);
    backlog_append(&backlog, "x", 1);
    cr_assert_not(backlog_send(&backlog, ends[0]));
    backlog_clear(&backlog);
    close(ends[0]);
}

Test(backlog, allows_a_few_messages_past_the_limit)
{
    static const char message[5000];
    backlog_t backlog = {0};
    for (int i = 0; i < 8; i++) {
        backlog_append(&backlog, message, sizeof(message));
    }
    cr_assert_not(backlog_exceeds(&backlog, 1000));
    backlog_append(&backlog, message, 1001);
    cr_assert(backlog_exceeds(&backlog, 1000));
    backlog_clear(&backlog);
}
