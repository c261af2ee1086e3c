#include "shard/post.h"

#include <string.h>

enum {
    RESEND_FIRST_MS = 250,
    RESEND_SLOWEST_MS = 2000,
    RESEND_LETTERS_MAX = 256, /* Per peer, at a time. */
};

typedef struct {
    char *peer;
    uint64_t sent;
    uint64_t acknowledged;
    uint64_t received;
    GQueue letters; /* GBytes, numbered from `acknowledged` + 1 to `sent`. */
    int64_t resend_at_ms;
    int64_t resend_after_ms;
    bool is_changed;
} channel_t;

struct post {
    GHashTable *channels; /* By peer. NULL until there is one. */
    GQueue waiting;       /* Channels with letters. */
    GQueue changed;
    size_t pending;
};

static void channel_free(void *data)
{
    channel_t *channel = data;
    g_queue_clear_full(&channel->letters, (GDestroyNotify)g_bytes_unref);
    g_free(channel->peer);
    g_free(channel);
}

static channel_t *find_channel(const post_t *post, const char *peer)
{
    return post->channels != NULL ? g_hash_table_lookup(post->channels, peer) : NULL;
}

static channel_t *channel_with(post_t *post, const char *peer)
{
    if (post->channels == NULL) {
        post->channels = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, channel_free);
    }
    channel_t *channel = find_channel(post, peer);
    if (channel == NULL) {
        channel = g_new0(channel_t, 1);
        channel->peer = g_strdup(peer);
        channel->resend_after_ms = RESEND_FIRST_MS;
        g_hash_table_insert(post->channels, channel->peer, channel);
    }
    return channel;
}

static void mark_changed(post_t *post, channel_t *channel)
{
    if (!channel->is_changed) {
        channel->is_changed = true;
        g_queue_push_tail(&post->changed, channel);
    }
}

static void keep_letter(post_t *post, channel_t *channel, const uint8_t *bytes, size_t size)
{
    if (channel->letters.length == 0) {
        g_queue_push_tail(&post->waiting, channel);
    }
    g_queue_push_tail(&channel->letters, g_bytes_new(bytes, size));
    post->pending++;
}

static bool load_channels(post_t *post, const Warren__Rows *rows)
{
    for (size_t i = 0; i < rows->n_channels; i++) {
        const Warren__Channel *row = rows->channels[i];
        channel_t *channel = channel_with(post, row->peer);
        channel->sent = row->sent;
        channel->acknowledged = row->acknowledged;
        channel->received = row->received;
    }
    for (size_t i = 0; i < rows->n_mail; i++) {
        const Warren__StoredMail *mail = rows->mail[i];
        channel_t *channel = channel_with(post, mail->peer);
        if (mail->number != channel->acknowledged + channel->letters.length + 1) {
            return false;
        }
        keep_letter(post, channel, mail->letter.data, mail->letter.len);
    }
    if (post->channels == NULL) {
        return true;
    }

    GHashTableIter channels;
    g_hash_table_iter_init(&channels, post->channels);
    for (channel_t *channel; g_hash_table_iter_next(&channels, NULL, (void **)&channel);) {
        if (channel->acknowledged + channel->letters.length != channel->sent) {
            return false;
        }
    }
    return true;
}

post_t *post_load(const Warren__Rows *rows)
{
    post_t *post = g_new0(post_t, 1);
    if (!load_channels(post, rows)) {
        g_clear_pointer(&post, post_free);
    }
    return post;
}

void post_free(post_t *post)
{
    g_queue_clear(&post->waiting);
    g_queue_clear(&post->changed);
    g_clear_pointer(&post->channels, g_hash_table_unref);
    g_free(post);
}

static void send_mail(const channel_t *channel, uint64_t number, ProtobufCBinaryData letter,
                      step_t *step)
{
    Warren__Mail mail = WARREN__MAIL__INIT;
    mail.number = number;
    mail.letter = letter;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_MAIL;
    envelope.mail = &mail;
    step_send(step, channel->peer, &envelope);
}

static void send_letter(post_t *post, const packed_t *letter, step_t *step)
{
    channel_t *channel = channel_with(post, letter->to);
    if (channel->letters.length == 0) {
        channel->resend_at_ms = step->now_ms + channel->resend_after_ms;
    }
    keep_letter(post, channel, letter->bytes, letter->size);
    mark_changed(post, channel);

    Warren__StoredMail row = WARREN__STORED_MAIL__INIT;
    row.peer = channel->peer;
    row.number = ++channel->sent;
    row.letter = (ProtobufCBinaryData){.len = letter->size, .data = letter->bytes};
    Warren__StoredMail *mail[] = {&row};
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.mail = mail;
    rows.n_mail = G_N_ELEMENTS(mail);
    step_write(step, &rows);
    send_mail(channel, row.number, row.letter, step);
}

void post_send_letters(post_t *post, step_t *step)
{
    for (guint i = 0; i < step->letters->len; i++) {
        send_letter(post, &g_array_index(step->letters, packed_t, i), step);
    }
    g_array_set_size(step->letters, 0);
}

static uint64_t received_from(const post_t *post, const char *peer)
{
    const channel_t *channel = find_channel(post, peer);
    return channel != NULL ? channel->received : 0;
}

bool post_expects(const post_t *post, const char *peer, uint64_t number)
{
    return number == received_from(post, peer) + 1;
}

void post_count_received(post_t *post, const char *peer, step_t *step)
{
    channel_t *channel = channel_with(post, peer);
    channel->received++;
    mark_changed(post, channel);
    step->is_durable = true;
}

void post_acknowledge(const post_t *post, const char *peer, step_t *step)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_MAIL_ACK;
    envelope.mail_ack = received_from(post, peer);
    step_send(step, peer, &envelope);
}

void post_on_acknowledgement(post_t *post, const char *peer, uint64_t number, int64_t now_ms)
{
    channel_t *channel = find_channel(post, peer);
    if (channel == NULL || number <= channel->acknowledged || number > channel->sent) {
        return;
    }
    for (; channel->acknowledged < number; channel->acknowledged++) {
        g_bytes_unref(g_queue_pop_head(&channel->letters));
        post->pending--;
    }
    if (channel->letters.length == 0) {
        g_queue_remove(&post->waiting, channel);
    }
    channel->resend_after_ms = RESEND_FIRST_MS;
    channel->resend_at_ms = now_ms + RESEND_FIRST_MS;
    mark_changed(post, channel);
}

static void resend(channel_t *channel, step_t *step)
{
    GList *link = channel->letters.head;
    for (uint64_t i = 1; link != NULL && i <= RESEND_LETTERS_MAX; i++, link = link->next) {
        ProtobufCBinaryData letter = {0};
        letter.data = (uint8_t *)g_bytes_get_data(link->data, &letter.len);
        send_mail(channel, channel->acknowledged + i, letter, step);
    }
    channel->resend_after_ms = MIN(2 * channel->resend_after_ms, RESEND_SLOWEST_MS);
    channel->resend_at_ms = step->now_ms + channel->resend_after_ms;
}

void post_resend_due(post_t *post, step_t *step)
{
    for (GList *link = post->waiting.head; link != NULL; link = link->next) {
        channel_t *channel = link->data;
        if (channel->resend_at_ms <= step->now_ms) {
            resend(channel, step);
        }
    }
}

int64_t post_deadline_ms(const post_t *post)
{
    int64_t deadline_ms = INT64_MAX;
    for (GList *link = post->waiting.head; link != NULL; link = link->next) {
        deadline_ms = MIN(deadline_ms, ((channel_t *)link->data)->resend_at_ms);
    }
    return deadline_ms;
}

size_t post_pending(const post_t *post)
{
    return post->pending;
}

void post_save(post_t *post, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.channels = step_list(step, post->changed.length);
    for (channel_t *channel; (channel = g_queue_pop_head(&post->changed)) != NULL;) {
        Warren__Channel *row = step_new(step, &warren__channel__descriptor);
        row->peer = channel->peer;
        row->sent = channel->sent;
        row->acknowledged = channel->acknowledged;
        row->received = channel->received;
        rows.channels[rows.n_channels++] = row;
        channel->is_changed = false;
    }
    step_write(step, &rows);
}

bool post_has_unsaved(const post_t *post)
{
    return post->changed.length > 0;
}
