#include "messages/mailbox.h"

#include "messages/clock.h"
#include "messages/errors.h"

#include <errno.h>
#include <string.h>

enum {
    BATCHES_PER_TURN_MAX = 256,
    OWN_KEPT_BYTES_MAX = 256 * 1024,
    WARNING_INTERVAL_MS = 10000,
};

typedef struct {
    chute_t *chute;
    bool is_lossless;
} way_t;

struct mailbox {
    station_t station;
    chute_t *input;
    GHashTable *ways; /* To local mailboxes, by name. */
    GByteArray *own;  /* The batch that the station last sent to itself, which needs no socket. */
    arena_t *scratch;
    int64_t may_warn_at_ms;
};

mailbox_t *mailbox_open(const station_t *station, GError **error)
{
    chute_t *input = chute_claim(station->mailbox, error);
    if (input == NULL) {
        return NULL;
    }
    mailbox_t *mailbox = g_new0(mailbox_t, 1);
    mailbox->station = *station;
    mailbox->input = input;
    mailbox->ways = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    mailbox->own = g_byte_array_new();
    mailbox->scratch = arena_new();
    return mailbox;
}

void mailbox_close(mailbox_t *mailbox)
{
    if (mailbox != NULL) {
        g_hash_table_unref(mailbox->ways);
        chute_release(mailbox->input);
        g_byte_array_unref(mailbox->own);
        arena_free(mailbox->scratch);
        g_free(mailbox);
    }
}

/* NULL if `chute` is. */
static const way_t *add_way(mailbox_t *mailbox, const char *name, chute_t *chute, bool is_lossless)
{
    if (chute == NULL) {
        return NULL;
    }
    way_t *way = g_new(way_t, 1);
    *way = (way_t){.chute = chute, .is_lossless = is_lossless};
    g_hash_table_insert(mailbox->ways, g_strdup(name), way);
    return way;
}

bool mailbox_pair_with(mailbox_t *mailbox, const char *peer, GError **error)
{
    if (add_way(mailbox, peer, chute_named(peer), true) == NULL) {
        return FAIL(error, "cannot reach the mailbox %s: %s", peer, zmq_strerror(errno));
    }
    return true;
}

static bool put(mailbox_t *mailbox, const char *name, const uint8_t *batch, size_t size)
{
    const way_t *way = g_hash_table_lookup(mailbox->ways, name);
    if (way == NULL) {
        way = add_way(mailbox, name, chute_if_local(name), false);
    }
    if (way == NULL) {
        return chute_put_out(name, batch, size);
    }
    if (!way->is_lossless) {
        return chute_put(way->chute, batch, size);
    }
    chute_put_regardless(way->chute, batch, size);
    return true;
}

static void send_batch(void *data, const char *name, const uint8_t *batch, size_t size)
{
    mailbox_t *mailbox = data;
    if (strcmp(name, mailbox->station.mailbox) == 0) {
        g_byte_array_append(mailbox->own, batch, (guint)size);
    } else if (!put(mailbox, name, batch, size) && clock_now_ms() >= mailbox->may_warn_at_ms) {
        mailbox->may_warn_at_ms = clock_now_ms() + WARNING_INTERVAL_MS;
        g_warning("%s: dropping messages for %s, whose queue is full", mailbox->station.mailbox,
                  name);
    }
}

static void receive_own(mailbox_t *mailbox, int64_t now_ms)
{
    GByteArray *own = mailbox->own;
    station_feed(&mailbox->station, mailbox->scratch, own->data, own->len, now_ms);
    if (own->len > OWN_KEPT_BYTES_MAX) {
        mailbox->own = g_byte_array_new();
        g_byte_array_unref(own);
    } else {
        g_byte_array_set_size(own, 0);
    }
}

/* Returns false if the budget ran out first. */
static bool receive_all(mailbox_t *mailbox, int64_t now_ms)
{
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    int count = 0;
    for (; count < BATCHES_PER_TURN_MAX && chute_take(mailbox->input, &frame); count++) {
        station_feed(&mailbox->station, mailbox->scratch, zmq_msg_data(&frame),
                     zmq_msg_size(&frame), now_ms);
    }
    zmq_msg_close(&frame);
    return count < BATCHES_PER_TURN_MAX;
}

int64_t mailbox_pump(mailbox_t *mailbox, int64_t now_ms)
{
    const station_t *station = &mailbox->station;
    receive_own(mailbox, now_ms);
    bool is_empty = receive_all(mailbox, now_ms);
    int64_t deadline_ms = station->turn(station->self, now_ms);
    postbag_flush(station->outgoing, send_batch, mailbox);
    return is_empty && mailbox->own->len == 0 ? deadline_ms : now_ms;
}

int mailbox_descriptor(const mailbox_t *mailbox)
{
    return bus_descriptor(chute_socket(mailbox->input));
}
