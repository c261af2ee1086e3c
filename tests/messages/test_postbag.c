#include "messages/postbag.h"
#include "tests/support/suite.h"

enum {
    RESTARTS = 1000,
    POUCHES_KEPT_MAX = 100,
};

TestSuite(postbag, .timeout = TEST_TIMEOUT_S);

static void count_bytes(void *total, G_GNUC_UNUSED const char *mailbox,
                        G_GNUC_UNUSED const uint8_t *batch, size_t size)
{
    *(size_t *)total += size;
}

Test(postbag, forgets_mailboxes_that_it_no_longer_writes_to)
{
    postbag_t *bag = postbag_new();
    const uint8_t envelope[] = {1, 2, 3};
    const size_t packed_size = 2 + sizeof(envelope);
    for (int i = 0; i < RESTARTS; i++) {
        g_autofree char *gateway = g_strdup_printf("gateway:%d", i);
        postbag_add_packed(bag, g_intern_string(gateway), envelope, sizeof(envelope));
        postbag_add_packed(bag, g_intern_string("store:0"), envelope, sizeof(envelope));
        size_t total = 0;
        postbag_flush(bag, count_bytes, &total);
        cr_assert_eq(total, 2 * packed_size);
        cr_assert_leq(postbag_pouches(bag), POUCHES_KEPT_MAX);
    }
    postbag_free(bag);
}
