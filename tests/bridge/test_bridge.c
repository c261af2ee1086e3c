/* One real bridge, with a mock at the far end. The bridge does not look inside batches, so the
 * tests send plain text. */
#include "messages/admin.pb-c.h"
#include "messages/codec.h"
#include "tests/bridge/mock_node.h"
#include "tests/support/scratch.h"

#include <pthread.h>
#include <stdatomic.h>

#define LOCAL "gateway:here"
#define REMOTE "gateway:there"

enum {
    LARGE_BYTES = 20 * 1024 * 1024 + 1,
    LARGE_PART_BYTES = 1000,
    SMALL_BATCHES = 3000,
    BATCHES_BETWEEN_ANSWERS = 100,
};

static const node_identity_t HERE = {"blue", LOCAL, 0};
static const node_identity_t THERE = {"blue", REMOTE, 5};

static scratch_t *scratch;
static cluster_key_t key;
static key_guard_t *guard;
static directory_t *directory;
static bridge_t *bridge;
static chute_t *inbox;
static GString *arrived;
static atomic_int version_warnings;

static void count_log(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                      const char *message, G_GNUC_UNUSED void *unused)
{
    version_warnings += strstr(message, "refusing messages from " REMOTE ": it speaks") != NULL;
}

static cluster_key_t make_key(const char *name)
{
    cluster_key_t made;
    const char *path = scratch_path(scratch, name);
    cr_assert(key_generate(path, NULL) && key_load(path, &made, NULL));
    return made;
}

static void set_up(void)
{
    g_log_set_handler(NULL, G_LOG_LEVEL_WARNING | G_LOG_LEVEL_MESSAGE, count_log, NULL);
    scratch = scratch_new();
    bus_start_up();
    key = make_key("key");
    guard = key_guard_start(&key);
    directory = directory_new();
    directory_add_local_mailbox(directory, LOCAL);
    inbox = chute_claim(LOCAL, NULL);
    arrived = g_string_new(NULL);
    bridge = bridge_start(&(bridge_options_t){"127.0.0.1:0", &key, directory, NULL}, NULL);
    cr_assert_not_null(bridge);
    bridge_introduce(bridge, HERE.cluster, HERE.node, HERE.epoch);
}

static void tear_down(void)
{
    bridge_stop(bridge);
    g_string_free(arrived, true);
    directory_free(directory);
    key_guard_stop(guard);
    bus_shut_down();
    scratch_free(scratch);
}

TestSuite(bridge, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* Adds what has reached the local mailbox to `arrived`, and returns the number of batches. */
static int collect(void)
{
    int count = 0;
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    for (; chute_take(inbox, &frame); count++) {
        g_string_append_len(arrived, zmq_msg_data(&frame), (gssize)zmq_msg_size(&frame));
    }
    zmq_msg_close(&frame);
    return count;
}

static bool has_arrived(const char *end)
{
    collect();
    return g_str_has_suffix(arrived->str, end);
}

static bool is_up(void)
{
    return directory_route(directory, REMOTE) != NULL;
}

static void send_out(const char *text)
{
    cr_assert_null(chute_if_local(REMOTE));
    cr_assert(chute_put_out(REMOTE, text, strlen(text)));
}

static void send_in(mock_node_t *mock, const char *text)
{
    mock_node_send(mock, LOCAL, text, strlen(text));
}

static void assert_next_out_is(mock_node_t *mock, const char *text)
{
    send_out(text);
    mock_await(mock, mock->received->len >= strlen(text));
    cr_assert_eq(mock->received->len, strlen(text));
    cr_assert_arr_eq(mock->received->data, text, strlen(text));
    g_byte_array_set_size(mock->received, 0);
}

/* Listed, and known to be connected both ways. */
static mock_node_t *join(void)
{
    mock_node_t *mock = mock_node_new(&key, bridge, THERE, HERE);
    mock_await(mock, mock->pongs > 0);
    mock_node_list(mock, directory);
    assert_next_out_is(mock, "hello");
    return mock;
}

Test(bridge, carries_large_and_small_batches_in_order_both_ways)
{
    /* Before joining: the mock answers pings only while the test waits on it, and the bridge gives
     * up on a peer that is silent for long. */
    g_autoptr(GString) all = g_string_sized_new(2 * (size_t)LARGE_BYTES);
    for (unsigned i = 0; all->len < LARGE_BYTES; i++) {
        g_string_append_printf(all, "%*u,", LARGE_PART_BYTES, i);
    }
    g_autoptr(mock_node_t) mock = join();
    send_out(all->str);
    send_in(mock, all->str);
    for (int i = 0; i < SMALL_BATCHES; i++) {
        g_autofree char *small = g_strdup_printf("<%d>", i);
        g_string_append(all, small);
        send_out(small);
        send_in(mock, small);
        if (i % BATCHES_BETWEEN_ANSWERS == 0) {
            mock_node_serve(mock);
        }
    }
    mock_await(mock, has_arrived("<2999>") && mock->received->len >= all->len);
    cr_assert(g_string_equal(arrived, all));
    cr_assert(mock->received->len == all->len &&
              memcmp(mock->received->data, all->str, all->len) == 0);
    cr_assert_eq(bridge_counts(bridge).received_bytes, all->len);
}

Test(bridge, takes_mail_from_a_node_that_is_not_listed_but_only_for_its_own_mailboxes)
{
    g_autoptr(mock_node_t) mock = mock_node_new(&key, bridge, THERE, HERE);
    mock_await(mock, mock->pongs > 0);
    mock_node_send(mock, "worker:9.9", "stray", strlen("stray"));
    send_in(mock, "early");
    mock_await(mock, has_arrived("early"));
    cr_assert_str_eq(arrived->str, "early");
    cr_assert_eq(bridge_counts(bridge).dropped_batches, 1);
}

Test(bridge, drops_what_it_must_not_admit_and_says_so_once)
{
    g_autoptr(mock_node_t) mock = join();
    mock->version = BUS_PROTOCOL_VERSION + 1;
    send_in(mock, "another version");
    send_in(mock, "another version again");
    mock->version = BUS_PROTOCOL_VERSION;
    mock->self.epoch--;
    send_in(mock, "fenced");
    mock->self.epoch++;
    mock->connection = 2;
    send_in(mock, "first,");
    mock->connection = 1;
    send_in(mock, "from a connection that has been replaced");
    mock->connection = 2;
    wire_send_frame(mock->dialled, "\xff", 1, true);
    wire_send_frame(mock->dialled, "garbled", strlen("garbled"), false);
    send_in(mock, "last");
    mock_await(mock, has_arrived("last"));
    cr_assert_str_eq(arrived->str, "first,last");
    cr_assert_eq(bridge_counts(bridge).refused_frames, 5);
    cr_assert_eq(version_warnings, 1);
}

Test(bridge, a_node_with_another_key_can_neither_read_nor_send)
{
    cluster_key_t other_key = make_key("other");
    g_autoptr(mock_node_t) stranger = mock_node_new(&other_key, bridge, THERE, HERE);
    send_in(stranger, "forged");
    mock_node_list(stranger, directory);
    send_out("secret");
    mock_await(stranger, !is_up() && bridge_counts(bridge).dropped_batches == 1);
    collect();
    cr_assert_str_empty(arrived->str);
    cr_assert(stranger->received->len == 0 && stranger->pongs == 0);
}

Test(bridge, a_goodbye_takes_a_node_down_and_gives_the_stations_a_turn)
{
    g_autoptr(mock_node_t) mock = join();
    mock->pings = false;
    collect();
    mock_node_signal(mock, WARREN__BRIDGE_HEADER__KIND__GOODBYE);
    mock_await(mock, !is_up());
    mock_await(mock, collect() > 0);
    directory_unlist_node(directory, REMOTE);
    cr_assert_null(directory_remote_node_of(directory, REMOTE));
}

Test(bridge, follows_a_node_to_its_next_epoch_and_address)
{
    mock_node_free(join());
    g_autoptr(mock_node_t) next =
        mock_node_new(&key, bridge, (node_identity_t){"blue", REMOTE, THERE.epoch + 1}, HERE);
    mock_await(next, !is_up());
    mock_node_list(next, directory);
    assert_next_out_is(next, "welcome back");
}

Test(bridge, does_not_take_another_process_at_the_address_for_the_node)
{
    g_autoptr(mock_node_t) mock = join();
    mock->self.node = "gateway:newcomer";
    mock_await(mock, !is_up());
    mock->self = THERE;
    mock_await(mock, is_up());
}

static void cut_and_heal(mock_node_t *mock, bool *direction)
{
    *direction = false;
    mock_await(mock, !is_up());
    send_out("stale");
    mock_await(mock, bridge_counts(bridge).dropped_batches == 1);
    *direction = true;
    mock_await(mock, is_up());
    assert_next_out_is(mock, "fresh");
}

Test(bridge, a_node_that_is_heard_but_does_not_answer_is_down_until_it_does)
{
    g_autoptr(mock_node_t) mock = join();
    cut_and_heal(mock, &mock->answers);
}

Test(bridge, a_node_that_answers_but_is_not_heard_is_down_until_it_is)
{
    g_autoptr(mock_node_t) mock = join();
    cut_and_heal(mock, &mock->pings);
}

static void *stop_bridge(void *stopping)
{
    bridge_stop(stopping);
    return NULL;
}

Test(bridge, sends_what_is_queued_and_a_goodbye_when_it_stops)
{
    g_autoptr(mock_node_t) mock = join();
    send_out("last words");
    pthread_t stopper;
    cr_assert_eq(pthread_create(&stopper, NULL, stop_bridge, g_steal_pointer(&bridge)), 0);
    mock_await(mock, mock->has_heard_goodbye);
    pthread_join(stopper, NULL);
    cr_assert_eq(mock->received->len, strlen("last words"));
}

static void assert_refusal(void *client, const void *request, size_t size, const char *message)
{
    cr_assert(wire_send_frame(client, request, size, false));
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    cr_assert_gt(zmq_msg_recv(&frame, client, 0), 0);
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply = codec_unpack(arena, &warren__admin_reply__descriptor,
                                                   zmq_msg_data(&frame), zmq_msg_size(&frame));
    zmq_msg_close(&frame);
    cr_assert_eq(reply->code, WARREN__CODE__BAD_REQUEST);
    assert_contains(reply->message, message);
}

Test(bridge, tells_an_admin_client_why_it_cannot_be_served)
{
    void *client = bus_socket(ZMQ_REQ);
    key_secure_client(&key, client);
    g_autofree char *target = g_strconcat("tcp://", bridge_address(bridge), NULL);
    zmq_connect(client, target);
    static const uint8_t only_an_id[] = {0x08, 0x01};
    assert_refusal(client, only_an_id, sizeof(only_an_id), "This is a gateway");
    assert_refusal(client, "\xff", 1, "not an AdminRequest");
    g_autofree char *large = g_malloc0(ADMIN_REQUEST_BYTES_MAX + 1);
    assert_refusal(client, large, ADMIN_REQUEST_BYTES_MAX + 1, "at most 64 KiB");
    zmq_close(client);
}

Test(bridge, a_full_mailbox_refuses_all_but_its_lossless_partners)
{
    chute_t *chute = chute_named("store:0");
    int accepted = 0;
    while (chute_put(chute, "x", 1)) {
        accepted++;
    }
    cr_assert(accepted == CHUTE_BATCHES_MAX || accepted == CHUTE_BATCHES_MAX - 1 /* A wake-up. */);
    chute_put_regardless(chute, "write", strlen("write"));
    inbox = chute;
    cr_assert(has_arrived("xwrite"));
    cr_assert(chute_put(chute, "x", 1));
}
