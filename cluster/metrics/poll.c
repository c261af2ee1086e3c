#include "cluster/metrics/poll.h"

#include "messages/clock.h"
#include "messages/codec.h"
#include "messages/mailbox.h"
#include "messages/stats.h"

#include <poll.h>

#define ADDRESS "metrics:0"

enum {
    PATIENCE_MS = 1000,
};

struct stats_poll {
    directory_t *directory;
    mailbox_t *mailbox;
    postbag_t *outgoing;
    uint64_t round;
    unsigned awaited;
    GByteArray *answers; /* End to end, which merges them. */
};

static void receive(void *self, const parcel_t *parcel, G_GNUC_UNUSED int64_t now_ms)
{
    stats_poll_t *poll = self;
    if (parcel->envelope->body_case != WARREN__ENVELOPE__BODY_ADMIN_REPLY) {
        return;
    }
    const Warren__AdminReply *reply = parcel->envelope->admin_reply;
    if (reply->id == poll->round && reply->body_case == WARREN__ADMIN_REPLY__BODY_STATS) {
        codec_pack(poll->answers, &reply->stats->base);
        poll->awaited--;
    }
}

static int64_t turn(G_GNUC_UNUSED void *self, G_GNUC_UNUSED int64_t now_ms)
{
    return STATION_NO_DEADLINE;
}

stats_poll_t *stats_poll_new(directory_t *directory, GError **error)
{
    stats_poll_t *poll = g_new0(stats_poll_t, 1);
    poll->directory = directory;
    poll->outgoing = postbag_new();
    poll->answers = g_byte_array_new();
    station_t station = {.self = poll,
                         .mailbox = ADDRESS,
                         .outgoing = poll->outgoing,
                         .receive = receive,
                         .turn = turn};
    poll->mailbox = mailbox_open(&station, error);
    if (poll->mailbox == NULL) {
        stats_poll_free(poll);
        return NULL;
    }
    directory_add_local_mailbox(directory, ADDRESS);
    return poll;
}

void stats_poll_free(stats_poll_t *poll)
{
    mailbox_close(poll->mailbox);
    postbag_free(poll->outgoing);
    g_byte_array_unref(poll->answers);
    g_free(poll);
}

static void ask_all(stats_poll_t *poll)
{
    Warren__AdminRequest request = STATS_REQUEST;
    request.id = ++poll->round;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.from = ADDRESS;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = &request;

    g_autoptr(GPtrArray) mailboxes =
        directory_mailboxes(poll->directory, MAILBOXES_WORKERS | MAILBOXES_STORES |
                                                 MAILBOXES_GATEWAYS | MAILBOXES_LOCAL_ONLY);
    for (guint i = 0; i < mailboxes->len; i++) {
        envelope.to = mailboxes->pdata[i];
        postbag_add(poll->outgoing, envelope.to, &envelope);
    }
    poll->awaited = mailboxes->len;
    g_byte_array_set_size(poll->answers, 0);
}

static void await_answers(stats_poll_t *stats_poll)
{
    struct pollfd mail = {.fd = mailbox_descriptor(stats_poll->mailbox), .events = POLLIN};
    int64_t give_up_at_ms = clock_now_ms() + PATIENCE_MS;
    for (int64_t now_ms = clock_now_ms();; now_ms = clock_now_ms()) {
        int64_t due_ms = mailbox_pump(stats_poll->mailbox, now_ms);
        if (stats_poll->awaited == 0 || now_ms >= give_up_at_ms) {
            return;
        }
        poll(&mail, 1, (int)(MIN(due_ms, give_up_at_ms) - now_ms));
    }
}

const Warren__Stats *stats_poll_take(stats_poll_t *poll, arena_t *arena, unsigned *silent)
{
    static const Warren__Stats none = WARREN__STATS__INIT;
    ask_all(poll);
    await_answers(poll);
    *silent = poll->awaited;
    const Warren__Stats *stats =
        codec_unpack(arena, &warren__stats__descriptor, poll->answers->data, poll->answers->len);
    return stats != NULL ? stats : &none;
}
