/* The bridge's life and its loop. */
#include "cluster/bridge/internal.h"
#include "messages/address.h"
#include "messages/clock.h"
#include "messages/endpoint.h"
#include "messages/errors.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    LEAVING_MS_MAX = 800,
    LAST_REPLIES_MS_MAX = 200,
    REPLIES_QUEUED_MAX = 8192, /* For one connection: more than the desk has under way. */
    COMPLAINT_INTERVAL_MS = 30000,
    COMPLAINTS_MAX = 32, /* In one interval. */
    ENDPOINT_TEXT_BYTES = 128,
};

enum {
    SOURCE_DOORBELL,
    SOURCE_EXIT,
    SOURCE_PORT,
    SOURCE_STIRRINGS,
    SOURCES_FIXED,
};

void bridge_complain(bridge_t *bridge, const char *format, ...)
{
    if (clock_now_ms() >= bridge->forget_complaints_at_ms) {
        bridge->forget_complaints_at_ms = clock_now_ms() + COMPLAINT_INTERVAL_MS;
        g_hash_table_remove_all(bridge->complaints);
    }
    if (g_hash_table_size(bridge->complaints) >= COMPLAINTS_MAX) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char *complaint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_add(bridge->complaints, complaint)) {
        g_warning("%s", complaint);
    }
}

static GHashTable *peers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, peer_free);
}

static void follow_directory(bridge_t *bridge)
{
    bridge->followed_version = directory_version(bridge->directory);
    pthread_mutex_lock(&bridge->lock);
    bridge->self = bridge->introduced;
    pthread_mutex_unlock(&bridge->lock);

    g_autoptr(arena_t) arena = arena_new();
    size_t count = 0;
    const known_node_t *known = directory_nodes(bridge->directory, arena, &count);
    g_autoptr(GHashTable) former = g_steal_pointer(&bridge->peers);
    bridge->peers = peers_new();
    for (size_t i = 0; i < count && bridge->self.node != NULL; i++) {
        const Warren__Node *node = known[i].node;
        if (known[i].is_local || node->bus == NULL) {
            continue;
        }
        peer_t *peer = g_hash_table_lookup(former, node->name);
        if (peer != NULL && peer_is_for(peer, node)) {
            g_hash_table_steal(former, node->name);
        } else {
            peer = peer_new(bridge, node);
        }
        g_hash_table_insert(bridge->peers, (char *)g_intern_string(node->name), peer);
        /* The directory may have forgotten the node and listed it afresh since the last look. */
        peer_tell_directory(peer);
    }
}

static void answer_doorbell(bridge_t *bridge)
{
    eventfd_t rings = 0;
    eventfd_read(bridge->doorbell, &rings);
    follow_directory(bridge);
    bus_wake_all();
}

static void send_out(bridge_t *bridge, zmq_msg_t *frame)
{
    const char *mailbox = zmq_msg_data(frame);
    size_t start = strlen(mailbox) + 1;
    size_t size = zmq_msg_size(frame) - start;
    if (g_str_has_prefix(mailbox, ADDRESS_CLIENT)) {
        clients_send_replies(bridge, mailbox, (const uint8_t *)mailbox + start, size);
        return;
    }
    const char *node = directory_remote_node_of(bridge->directory, mailbox);
    peer_t *peer = node != NULL ? g_hash_table_lookup(bridge->peers, node) : NULL;
    if (size > BUS_BATCH_BYTES_MAX) {
        bridge->dropped_batches++;
        bridge_complain(bridge, "dropping messages for %s: they exceed %d MiB", mailbox,
                        BUS_BATCH_BYTES_MAX >> 20);
    } else if (peer == NULL) {
        bridge->dropped_batches++;
    } else {
        peer_enqueue(peer, frame);
    }
}

/* The directory is looked at between taking batches and sending them on, because their senders may
 * have seen a node in the directory that has no peer yet. Returns false if more may be waiting. */
static bool empty_exit(bridge_t *bridge)
{
    zmq_msg_t frames[BRIDGE_MESSAGES_PER_TURN_MAX];
    size_t count = 0;
    for (; count < G_N_ELEMENTS(frames); count++) {
        zmq_msg_init(&frames[count]);
        if (!chute_take(bridge->exit, &frames[count])) {
            break;
        }
    }
    if (directory_version(bridge->directory) != bridge->followed_version) {
        follow_directory(bridge);
    }
    for (size_t i = 0; i < count; i++) {
        send_out(bridge, &frames[i]);
        zmq_msg_close(&frames[i]);
    }
    return count < G_N_ELEMENTS(frames);
}

static void read_port(bridge_t *bridge)
{
    wire_message_t message;
    for (int i = 0; i < BRIDGE_MESSAGES_PER_TURN_MAX && wire_receive(bridge->port, &message); i++) {
        /* After its identity, a client sends one frame, and REQ puts an empty one before that. */
        if (message.count == 2 || (message.count == 3 && zmq_msg_size(&message.frames[1]) == 0)) {
            clients_take_request(bridge, &message.frames[0], &message.frames[message.count - 1]);
        } else {
            callers_take(bridge, &message);
        }
        wire_message_clear(&message);
        arena_reset(bridge->scratch);
    }
}

static void for_each_peer(bridge_t *bridge, void (*visit)(peer_t *))
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, bridge->peers);
    for (void *peer; g_hash_table_iter_next(&each, NULL, &peer);) {
        visit(peer);
    }
}

static void stir_peers(const bridge_t *bridge)
{
    struct epoll_event events[BRIDGE_MESSAGES_PER_TURN_MAX];
    int count = epoll_wait(bridge->stirrings, events, G_N_ELEMENTS(events), 0);
    for (int i = 0; i < count; i++) {
        peer_stir(events[i].data.ptr);
    }
}

/* Waits, for ever if `wait_ms` is -1, and deals with whatever is ready. */
static void take_turn(bridge_t *bridge, long wait_ms)
{
    const zmq_pollitem_t fixed[SOURCES_FIXED] = {
        [SOURCE_DOORBELL] = {.fd = bridge->doorbell, .events = ZMQ_POLLIN},
        [SOURCE_EXIT] = {.socket = chute_socket(bridge->exit), .events = ZMQ_POLLIN},
        [SOURCE_PORT] = {.socket = bridge->port, .events = ZMQ_POLLIN},
        [SOURCE_STIRRINGS] = {.fd = bridge->stirrings, .events = ZMQ_POLLIN},
    };
    g_array_set_size(bridge->sources, 0);
    g_array_append_vals(bridge->sources, fixed, SOURCES_FIXED);
    for_each_peer(bridge, peer_add_sources);
    zmq_pollitem_t *sources = &g_array_index(bridge->sources, zmq_pollitem_t, 0);
    if (zmq_poll(sources, (int)bridge->sources->len, wait_ms) < 0) {
        return;
    }

    for_each_peer(bridge, peer_read);
    if (sources[SOURCE_STIRRINGS].revents != 0) {
        stir_peers(bridge);
    }
    if (sources[SOURCE_DOORBELL].revents != 0) {
        answer_doorbell(bridge);
    }
    if (sources[SOURCE_PORT].revents != 0) {
        read_port(bridge);
    }
    if (sources[SOURCE_EXIT].revents != 0) {
        empty_exit(bridge);
    }
    for_each_peer(bridge, peer_write);
}

static bool needs_ticks(const bridge_t *bridge)
{
    return g_hash_table_size(bridge->peers) > 0 || g_hash_table_size(bridge->callers) > 0 ||
           g_hash_table_size(bridge->clients) > 0;
}

static gboolean is_up(G_GNUC_UNUSED void *node, void *peer, G_GNUC_UNUSED void *unused)
{
    return peer_is_up(peer);
}

/* A peer goes down when it has acknowledged the goodbye. */
static void leave(bridge_t *bridge)
{
    int64_t leave_by_ms = clock_now_ms() + LEAVING_MS_MAX;
    while (!empty_exit(bridge) && clock_now_ms() < leave_by_ms) {
        for_each_peer(bridge, peer_write);
    }
    bridge->is_leaving = true;
    int64_t left_ms = leave_by_ms - clock_now_ms();
    while (left_ms > 0 && g_hash_table_find(bridge->peers, is_up, NULL) != NULL) {
        take_turn(bridge, left_ms);
        left_ms = leave_by_ms - clock_now_ms();
    }
}

static void *serve(void *data)
{
    bridge_t *bridge = data;
    pthread_setname_np(pthread_self(), "bridge");
    int64_t tick_at_ms = 0;
    while (!bridge->is_asked_to_stop) {
        int64_t now_ms = clock_now_ms();
        if (now_ms >= tick_at_ms) {
            tick_at_ms = now_ms + BRIDGE_TICK_MS;
            for_each_peer(bridge, peer_tick);
            callers_tick(bridge);
            clients_tick(bridge);
        }
        take_turn(bridge, needs_ticks(bridge) ? tick_at_ms - now_ms : -1);
    }
    leave(bridge);
    return NULL;
}

static bool open_port(bridge_t *bridge, const char *bind_to, GError **error)
{
    endpoint_t endpoint;
    if (!endpoint_parse(bind_to, &endpoint, error)) {
        g_prefix_error(error, "cannot listen on %s: ", bind_to);
        return false;
    }
    g_autofree char *numeric = endpoint_format(&endpoint);
    g_autofree char *wanted = g_strconcat("tcp://", numeric, NULL);
    bridge->port = wire_socket(ZMQ_ROUTER, endpoint.address.ss_family == AF_INET6);
    if (bridge->port != NULL) {
        key_secure_server(&bridge->key, bridge->port);
        bus_set_option(bridge->port, ZMQ_SNDHWM, REPLIES_QUEUED_MAX);
        bus_set_option(bridge->port, ZMQ_LINGER, LAST_REPLIES_MS_MAX);
    }
    if (bridge->port == NULL || zmq_bind(bridge->port, wanted) != 0) {
        return FAIL(error, "cannot listen on %s: %s", bind_to, zmq_strerror(errno));
    }
    char bound[ENDPOINT_TEXT_BYTES] = "";
    zmq_getsockopt(bridge->port, ZMQ_LAST_ENDPOINT, bound, &(size_t){sizeof(bound)});
    bridge->bound = g_strdup(bound + strlen("tcp://"));
    return true;
}

static bool is_local(const void *directory, const char *mailbox)
{
    return directory_is_local(directory, mailbox);
}

static bool launch(bridge_t *bridge, GError **error)
{
    bridge->exit = chute_claim_exit(is_local, bridge->directory, error);
    if (bridge->exit == NULL) {
        return false;
    }
    bridge->stirrings = epoll_create1(EPOLL_CLOEXEC);
    bridge->doorbell = eventfd(1, EFD_CLOEXEC | EFD_NONBLOCK);
    if (bridge->stirrings < 0 || bridge->doorbell < 0) {
        return FAIL(error, "cannot start the bridge: %s", g_strerror(errno));
    }
    directory_add_listener(bridge->directory, bridge->doorbell);
    int cause = pthread_create(&bridge->thread, NULL, serve, bridge);
    return cause == 0 || FAIL(error, "cannot start the bridge: %s", g_strerror(cause));
}

static void bridge_free(bridge_t *bridge)
{
    if (bridge->exit != NULL) {
        chute_release_exit();
    }
    if (bridge->doorbell >= 0) {
        directory_remove_listener(bridge->directory, bridge->doorbell);
        close(bridge->doorbell);
    }
    g_hash_table_unref(bridge->peers);
    if (bridge->stirrings >= 0) {
        close(bridge->stirrings);
    }
    g_clear_pointer(&bridge->port, zmq_close);
    g_hash_table_unref(bridge->callers);
    g_hash_table_unref(bridge->clients);
    g_hash_table_unref(bridge->complaints);
    g_array_unref(bridge->sources);
    arena_free(bridge->scratch);
    pthread_mutex_destroy(&bridge->lock);
    g_free(bridge->desk);
    g_free(bridge->bound);
    g_free(bridge);
}

bridge_t *bridge_start(const bridge_options_t *options, GError **error)
{
    bridge_t *bridge = g_new0(bridge_t, 1);
    bridge->key = *options->key;
    bridge->directory = options->directory;
    bridge->desk = g_strdup(options->desk);
    bridge->peers = peers_new();
    bridge->callers = callers_new();
    bridge->clients = clients_new();
    bridge->complaints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bridge->sources = g_array_new(false, false, sizeof(zmq_pollitem_t));
    bridge->scratch = arena_new();
    bridge->doorbell = -1;
    bridge->stirrings = -1;
    pthread_mutex_init(&bridge->lock, NULL);
    if (!open_port(bridge, options->bind_to, error) || !launch(bridge, error)) {
        g_clear_pointer(&bridge, bridge_free);
    }
    return bridge;
}

void bridge_introduce(bridge_t *bridge, const char *cluster, const char *node, uint64_t epoch)
{
    pthread_mutex_lock(&bridge->lock);
    bridge->introduced = (node_identity_t){
        .cluster = g_intern_string(cluster), .node = g_intern_string(node), .epoch = epoch};
    pthread_mutex_unlock(&bridge->lock);
    eventfd_write(bridge->doorbell, 1);
}

const char *bridge_address(const bridge_t *bridge)
{
    return bridge->bound;
}

bridge_counts_t bridge_counts(const bridge_t *bridge)
{
    return (bridge_counts_t){.sent_bytes = bridge->sent_bytes,
                             .received_bytes = bridge->received_bytes,
                             .dropped_batches = bridge->dropped_batches + bus_refusals(),
                             .refused_frames = bridge->refused_frames};
}

void bridge_stop(bridge_t *bridge)
{
    if (bridge != NULL) {
        bridge->is_asked_to_stop = true;
        eventfd_write(bridge->doorbell, 1);
        pthread_join(bridge->thread, NULL);
        bridge_free(bridge);
    }
}
