#include "messages/mailbox.h"

#include "messages/errors.h"

#include <czmq.h>

enum {
    BATCHES_PER_TURN_MAX = 256,
    /* Batches that may wait for one peer. Later ones are dropped, and their senders try again. */
    BATCHES_QUEUED_MAX = 50000,
};

struct mailbox {
    station_t station;
    void *input;
    GHashTable *peers; /* Sockets, by mailbox. */
    arena_t *scratch;
    bool is_dropping;
};

static void *context;

void bus_start_up(void)
{
    /* CZMQ would take over SIGINT and SIGTERM, and allows only 1,024 sockets by default. */
    zsys_handler_set(NULL);
    zsys_set_max_sockets(0);
    zsys_set_logstream(stderr);
    context = zsys_init();
}

void bus_shut_down(void)
{
    zsys_shutdown();
}

static void close_socket(void *socket)
{
    zmq_close(socket);
}

static void *open_socket(int type, int (*join)(void *, const char *), const char *name,
                         int queued_max)
{
    void *socket = zmq_socket(context, type);
    if (socket == NULL) {
        return NULL;
    }
    int linger = 0;
    zmq_setsockopt(socket, ZMQ_LINGER, &linger, sizeof(linger));
    zmq_setsockopt(socket, ZMQ_SNDHWM, &queued_max, sizeof(queued_max));
    g_autofree char *endpoint = g_strconcat("inproc://", name, NULL);
    if (join(socket, endpoint) != 0) {
        int cause = errno;
        zmq_close(socket);
        errno = cause;
        return NULL;
    }
    return socket;
}

mailbox_t *mailbox_open(const station_t *station, GError **error)
{
    void *input = open_socket(ZMQ_PULL, zmq_bind, station->mailbox, 0);
    if (input == NULL) {
        error_set(error, "cannot open the mailbox %s: %s", station->mailbox, zmq_strerror(errno));
        return NULL;
    }
    mailbox_t *mailbox = g_new0(mailbox_t, 1);
    mailbox->station = *station;
    mailbox->input = input;
    mailbox->peers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_socket);
    mailbox->scratch = arena_new();
    return mailbox;
}

void mailbox_close(mailbox_t *mailbox)
{
    if (mailbox != NULL) {
        g_hash_table_unref(mailbox->peers);
        zmq_close(mailbox->input);
        arena_free(mailbox->scratch);
        g_free(mailbox);
    }
}

static void *peer_socket(mailbox_t *mailbox, const char *name, int queued_max)
{
    void *socket = g_hash_table_lookup(mailbox->peers, name);
    if (socket == NULL) {
        socket = open_socket(ZMQ_PUSH, zmq_connect, name, queued_max);
        if (socket != NULL) {
            g_hash_table_insert(mailbox->peers, g_strdup(name), socket);
        }
    }
    return socket;
}

bool mailbox_pair_with(mailbox_t *mailbox, const char *peer, GError **error)
{
    if (peer_socket(mailbox, peer, 0) == NULL) {
        return FAIL(error, "cannot reach the mailbox %s: %s", peer, zmq_strerror(errno));
    }
    return true;
}

static void send_batch(void *data, const char *name, const uint8_t *batch, size_t size)
{
    mailbox_t *mailbox = data;
    void *socket = peer_socket(mailbox, name, BATCHES_QUEUED_MAX);
    int sent = -1;
    do {
        sent = socket == NULL ? -1 : zmq_send(socket, batch, size, ZMQ_DONTWAIT);
    } while (sent < 0 && errno == EINTR);

    if (sent < 0 && !mailbox->is_dropping) {
        g_warning("%s: dropping messages for %s: %s", mailbox->station.mailbox, name,
                  zmq_strerror(errno));
    }
    mailbox->is_dropping = sent < 0;
}

/* Returns false if the budget ran out first. */
static bool receive_all(mailbox_t *mailbox, int64_t now_ms)
{
    for (int i = 0; i < BATCHES_PER_TURN_MAX; i++) {
        zmq_msg_t frame;
        zmq_msg_init(&frame);
        if (zmq_msg_recv(&frame, mailbox->input, ZMQ_DONTWAIT) < 0) {
            bool is_empty = errno != EINTR;
            zmq_msg_close(&frame);
            return is_empty;
        }
        station_feed(&mailbox->station, mailbox->scratch, zmq_msg_data(&frame),
                     zmq_msg_size(&frame), now_ms);
        zmq_msg_close(&frame);
    }
    return false;
}

int64_t mailbox_pump(mailbox_t *mailbox, int64_t now_ms)
{
    const station_t *station = &mailbox->station;
    bool is_empty = receive_all(mailbox, now_ms);
    int64_t deadline_ms = station->turn(station->self, now_ms);
    postbag_flush(station->outgoing, send_batch, mailbox);
    return is_empty ? deadline_ms : now_ms;
}

void *mailbox_socket(const mailbox_t *mailbox)
{
    return mailbox->input;
}

int mailbox_descriptor(const mailbox_t *mailbox)
{
    int descriptor = -1;
    size_t size = sizeof(descriptor);
    zmq_getsockopt(mailbox->input, ZMQ_FD, &descriptor, &size);
    return descriptor;
}
