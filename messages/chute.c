#include "messages/chute.h"

#include "messages/errors.h"

#include <czmq.h>
#include <pthread.h>
#include <stdatomic.h>

#define EXIT_NAME "bridge"

struct chute {
    pthread_mutex_t lock; /* Guards `input`. */
    void *input;
    void *output;
    atomic_size_t batches;
    atomic_size_t bytes;
    atomic_bool is_claimed;
};

static struct {
    void *context;
    atomic_uint_fast64_t refusals;
    _Atomic(chute_t *) exit;

    pthread_mutex_t lock; /* Guards the rest. */
    GHashTable *chutes;   /* By name. */
    chute_is_local_t is_local;
    const void *is_local_context;
} bus = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void chute_free(void *data)
{
    chute_t *chute = data;
    g_clear_pointer(&chute->input, zmq_close);
    g_clear_pointer(&chute->output, zmq_close);
    pthread_mutex_destroy(&chute->lock);
    g_free(chute);
}

void bus_start_up(void)
{
    /* CZMQ would take over SIGINT and SIGTERM, and allows only 1,024 sockets by default. */
    zsys_handler_set(NULL);
    zsys_set_max_sockets(0);
    zsys_set_logstream(stderr);
    bus.context = zsys_init();
    bus.chutes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, chute_free);
    bus.is_local = NULL;
}

void bus_shut_down(void)
{
    g_clear_pointer(&bus.chutes, g_hash_table_unref);
    zsys_shutdown();
}

void bus_set_option(void *socket, int option, int value)
{
    zmq_setsockopt(socket, option, &value, sizeof(value));
}

int bus_descriptor(void *socket)
{
    int descriptor = -1;
    size_t size = sizeof(descriptor);
    zmq_getsockopt(socket, ZMQ_FD, &descriptor, &size);
    return descriptor;
}

void *bus_socket(int type)
{
    void *socket = zmq_socket(bus.context, type);
    if (socket != NULL) {
        bus_set_option(socket, ZMQ_LINGER, 0);
    }
    return socket;
}

uint64_t bus_refusals(void)
{
    return bus.refusals;
}

static chute_t *chute_new(const char *name)
{
    chute_t *chute = g_new0(chute_t, 1);
    pthread_mutex_init(&chute->lock, NULL);
    g_autofree char *endpoint = g_strconcat("inproc://", name, NULL);
    chute->output = bus_socket(ZMQ_PULL);
    chute->input = chute->output != NULL ? bus_socket(ZMQ_PUSH) : NULL;
    if (chute->input != NULL) {
        bus_set_option(chute->input, ZMQ_SNDHWM, 0);
        if (zmq_bind(chute->output, endpoint) == 0 && zmq_connect(chute->input, endpoint) == 0) {
            return chute;
        }
    }
    int cause = errno;
    chute_free(chute);
    errno = cause;
    return NULL;
}

static chute_t *find_or_make(const char *name, bool must_be_local)
{
    pthread_mutex_lock(&bus.lock);
    chute_t *chute = g_hash_table_lookup(bus.chutes, name);
    if (chute == NULL &&
        (!must_be_local || bus.is_local == NULL || bus.is_local(bus.is_local_context, name))) {
        chute = chute_new(name);
        if (chute != NULL) {
            g_hash_table_insert(bus.chutes, g_strdup(name), chute);
        }
    }
    pthread_mutex_unlock(&bus.lock);
    return chute;
}

chute_t *chute_named(const char *name)
{
    return find_or_make(name, false);
}

chute_t *chute_if_local(const char *mailbox)
{
    return find_or_make(mailbox, true);
}

chute_t *chute_claim(const char *name, GError **error)
{
    chute_t *chute = chute_named(name);
    if (chute == NULL || atomic_exchange(&chute->is_claimed, true)) {
        error_set(error, "cannot open the mailbox %s: %s", name,
                  chute == NULL ? zmq_strerror(errno) : "it is open already");
        return NULL;
    }
    return chute;
}

void chute_release(chute_t *chute)
{
    chute->is_claimed = false;
}

/* `label` may be NULL. */
static void push(chute_t *chute, const char *label, const void *batch, size_t size)
{
    size_t label_size = label != NULL ? strlen(label) + 1 : 0;
    zmq_msg_t frame;
    if (zmq_msg_init_size(&frame, label_size + size) != 0) {
        g_error("out of memory");
    }
    uint8_t *bytes = zmq_msg_data(&frame);
    if (label != NULL) {
        memcpy(bytes, label, label_size);
    }
    memcpy(bytes + label_size, batch, size);
    chute->batches++;
    chute->bytes += label_size + size;

    pthread_mutex_lock(&chute->lock);
    while (zmq_msg_send(&frame, chute->input, ZMQ_DONTWAIT) < 0) {
        g_assert(errno == EINTR); /* The pipe has no limit, and its other end stays open. */
    }
    pthread_mutex_unlock(&chute->lock);
}

static bool push_if_room(chute_t *chute, const char *label, const void *batch, size_t size)
{
    if (chute->batches >= CHUTE_BATCHES_MAX || chute->bytes >= CHUTE_BYTES_MAX) {
        bus.refusals++;
        return false;
    }
    push(chute, label, batch, size);
    return true;
}

bool chute_put(chute_t *chute, const void *batch, size_t size)
{
    return push_if_room(chute, NULL, batch, size);
}

void chute_put_regardless(chute_t *chute, const void *batch, size_t size)
{
    push(chute, NULL, batch, size);
}

bool chute_put_out(const char *mailbox, const void *batch, size_t size)
{
    chute_t *exit = bus.exit;
    return exit == NULL || push_if_room(exit, mailbox, batch, size);
}

bool chute_take(chute_t *chute, zmq_msg_t *frame)
{
    while (zmq_msg_recv(frame, chute->output, ZMQ_DONTWAIT) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    chute->batches--;
    chute->bytes -= zmq_msg_size(frame);
    return true;
}

void *chute_socket(const chute_t *chute)
{
    return chute->output;
}

void bus_wake_all(void)
{
    pthread_mutex_lock(&bus.lock);
    GHashTableIter each;
    g_hash_table_iter_init(&each, bus.chutes);
    for (chute_t *chute; g_hash_table_iter_next(&each, NULL, (void **)&chute);) {
        /* A station with mail waiting has a turn coming anyway. */
        if (chute != bus.exit && chute->batches == 0) {
            push(chute, NULL, "", 0);
        }
    }
    pthread_mutex_unlock(&bus.lock);
}

static void set_exit(chute_t *exit, chute_is_local_t is_local, const void *context)
{
    pthread_mutex_lock(&bus.lock);
    bus.exit = exit;
    bus.is_local = is_local;
    bus.is_local_context = context;
    pthread_mutex_unlock(&bus.lock);
}

chute_t *chute_claim_exit(chute_is_local_t is_local, const void *context, GError **error)
{
    chute_t *exit = chute_claim(EXIT_NAME, error);
    if (exit != NULL) {
        set_exit(exit, is_local, context);
    }
    return exit;
}

static bool is_never_local(G_GNUC_UNUSED const void *context, G_GNUC_UNUSED const char *mailbox)
{
    return false;
}

void chute_release_exit(void)
{
    chute_release(bus.exit);
    set_exit(NULL, is_never_local, NULL);
}
