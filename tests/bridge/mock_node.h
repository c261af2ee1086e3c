/* The far end of a real bridge: a node that speaks the wire protocol, and does only what a test
 * tells it to. It works while the test waits in mock_await. */
#pragma once

#include "cluster/bridge.h"
#include "cluster/bridge/admission.h"
#include "cluster/bridge/wire.h"
#include "messages/clock.h"
#include "tests/support/suite.h"

typedef struct {
    node_identity_t self;
    node_identity_t other; /* Whom it addresses. */
    uint32_t version;
    uint64_t connection;
    bool answers; /* Pings that reach its port. */
    bool pings;

    void *port;
    char *address;
    void *dialled;
    int64_t ping_at_ms;
    unsigned pongs;
    GByteArray *received; /* All pieces, end to end. */
    bool has_heard_goodbye;
} mock_node_t;

/* Listens on a free port, and dials the bridge. It answers and pings. */
mock_node_t *mock_node_new(const cluster_key_t *key, const bridge_t *bridge, node_identity_t self,
                           node_identity_t other);
void mock_node_free(mock_node_t *mock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mock_node_t, mock_node_free)

/* As the gateway that `self` names. */
void mock_node_list(const mock_node_t *mock, directory_t *directory);

void mock_node_signal(mock_node_t *mock, Warren__BridgeHeader__Kind kind);
void mock_node_send(mock_node_t *mock, const char *mailbox, const void *batch, size_t size);

/* Works for a few milliseconds. */
void mock_node_serve(mock_node_t *mock);

#define mock_await(mock, condition)                                   \
    for (int64_t until_ms_ = clock_now_ms() + 30000; !(condition);) { \
        if (clock_now_ms() > until_ms_) {                             \
            cr_assert_fail("it never came true that %s", #condition); \
        }                                                             \
        mock_node_serve(mock);                                        \
    }
