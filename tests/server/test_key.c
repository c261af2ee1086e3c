#include "messages/key.h"
#include "messages/mailbox.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <czmq.h>

enum {
    HANDSHAKE_EVENTS = ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH |
                       ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL | ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL,
};

TestSuite(key, .timeout = TEST_TIMEOUT_S);

/* Takes `client`. */
static bool is_admitted(zsock_t *client, int port)
{
    g_autofree char *events = g_strdup_printf("inproc://events-%u", g_random_int());
    zmq_socket_monitor(zsock_resolve(client), events, HANDSHAKE_EVENTS);
    zsock_t *monitor = zsock_new_pair(events);
    zsock_connect(client, "tcp://127.0.0.1:%d", port);
    zmsg_t *frames = zmsg_recv(monitor);
    uint16_t event = 0;
    memcpy(&event, zframe_data(zmsg_first(frames)), sizeof(event));
    zmsg_destroy(&frames);
    zmq_socket_monitor(zsock_resolve(client), NULL, 0);
    zsock_destroy(&monitor);
    zsock_destroy(&client);
    return event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED;
}

Test(key, its_public_half_is_not_enough)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *path = scratch_path(scratch, "key");
    bus_start_up();
    cluster_key_t key;
    cr_assert(key_generate(path, NULL) && key_load(path, &key, NULL));
    key_guard_t *guard = key_guard_start(&key);
    zsock_t *server = zsock_new(ZMQ_ROUTER);
    key_secure_server(&key, zsock_resolve(server));
    int port = zsock_bind(server, "tcp://127.0.0.1:*");

    zsock_t *holder = zsock_new(ZMQ_DEALER);
    key_secure_client(&key, zsock_resolve(holder));
    cr_assert(is_admitted(holder, port));

    zsock_t *stranger = zsock_new(ZMQ_DEALER);
    zcert_t *own = zcert_new();
    zcert_apply(own, stranger);
    zcert_destroy(&own);
    zsock_set_curve_serverkey(stranger, key.public_text);
    cr_assert_not(is_admitted(stranger, port));
    cr_assert_not(is_admitted(zsock_new(ZMQ_DEALER), port));

    zsock_destroy(&server);
    key_guard_stop(guard);
    bus_shut_down();
}
