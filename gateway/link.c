#include "gateway/link.h"

#include "gateway/backlog.h"
#include "gateway/liveness.h"
#include "messages/clock.h"

#include <errno.h>
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    /* Small, as every request in a read is queued even if the session fills up on the way. */
    READ_BYTES = 1024,
    DISCARD_BYTES = 16 * 1024,
    OPENING_MS_MAX = 10000, /* To finish an HTTP request. */
    CLOSING_MS_MAX = 5000,
};

typedef enum {
    LINK_OPEN,
    /* Sending its last words. Input is read and discarded until the client closes too, for
     * closing with input unread would send a reset, which can overtake them. */
    LINK_CLOSING,
    LINK_GONE,
} link_state_t;

struct link {
    link_set_t *set;
    const protocol_t *protocol;
    void *self;
    session_t *session;
    int descriptor;
    link_state_t state;
    int watched_events;
    bool is_paused;
    bool is_blocked; /* The socket took less than it was offered. */
    bool has_input_ended;
    bool is_waiting; /* The deadline is link_wait's. */
    lane_place_t place;
    backlog_t backlog;
    liveness_t liveness;
    GList in_all;
    uv_poll_t poll;
    uv_timer_t timer;
    char peer[ENDPOINT_HOST_BYTES_MAX];
};

static void on_socket_ready(uv_poll_t *poll, int status, int events);
static void on_deadline(uv_timer_t *timer);
static void read_input(link_t *link);

static int64_t loop_time_ms(const link_t *link)
{
    return (int64_t)uv_now(link->set->loop);
}

static void set_deadline(link_t *link, int64_t delay_ms)
{
    uv_timer_start(&link->timer, on_deadline, (uint64_t)MAX(delay_ms, 1), 0);
}

static void set_opening_deadline(link_t *link)
{
    set_deadline(link, MIN(OPENING_MS_MAX, link->set->limits->login_timeout_millis));
}

static void update_watch(link_t *link)
{
    bool is_reading = !link->is_paused && !link->has_input_ended;
    int events = (is_reading ? UV_READABLE : 0) | (link->is_blocked ? UV_WRITABLE : 0);
    if (events != link->watched_events && link->state != LINK_GONE) {
        link->watched_events = events;
        uv_poll_start(&link->poll, events, on_socket_ready);
    }
}

static void schedule_flush(link_t *link)
{
    lanes_join(&link->set->lanes, &link->place, LANE_PROMPT, 0);
}

link_t *link_new(link_set_t *set, int descriptor, const endpoint_t *peer)
{
    link_t *link = g_new0(link_t, 1);
    if (uv_poll_init_socket(set->loop, &link->poll, descriptor) != 0) {
        close(descriptor);
        g_free(link);
        return NULL;
    }
    uv_timer_init(set->loop, &link->timer);
    link->poll.data = link;
    link->timer.data = link;
    link->place.owner = link;
    link->set = set;
    link->descriptor = descriptor;
    link->liveness.stagger = (uint8_t)g_random_int();
    endpoint_host(peer, link->peer);

    link->in_all.data = link;
    g_queue_push_tail_link(&set->all, &link->in_all);
    set->open_count++;
    update_watch(link);
    set_opening_deadline(link);
    return link;
}

void link_set_protocol(link_t *link, const protocol_t *protocol, void *self)
{
    link->protocol = protocol;
    link->self = self;
}

link_set_t *link_owner(const link_t *link)
{
    return link->set;
}

const char *link_peer(const link_t *link)
{
    return link->peer;
}

void link_set_peer(link_t *link, const char *host)
{
    g_strlcpy(link->peer, host, sizeof(link->peer));
}

void link_wait(link_t *link, int64_t delay_ms)
{
    if (link->state == LINK_OPEN) {
        link->is_waiting = true;
        set_deadline(link, delay_ms);
    }
}

void link_receive(link_t *link, const char *bytes, size_t size)
{
    if (link->state == LINK_OPEN && size > 0) {
        link->protocol->receive(link->self, bytes, size);
    }
}

void link_open_session(link_t *link)
{
    link->is_waiting = false;
    liveness_hear(&link->liveness, loop_time_ms(link));
    set_deadline(link, link->set->limits->idle_timeout_millis);
    session_t *session = switchboard_open(link->set->board, link, link->peer, clock_now_ms());
    link->session = link->state == LINK_OPEN ? session : NULL; /* It may have hung up already. */
    link->set->board_needs_turn = true;
}

void link_expect_answers(link_t *link)
{
    if (link->state == LINK_OPEN) {
        link->liveness.answers_probes = true;
        set_deadline(link, 0);
    }
}

static void note_queued_input(link_t *link)
{
    link->set->board_needs_turn = true;
    link->is_paused = link->session != NULL && session_is_full(link->session);
}

void link_request(link_t *link, const Warren__Request *request)
{
    if (link->session != NULL) {
        session_request(link->session, request);
        note_queued_input(link);
    }
}

void link_reject(link_t *link, uint64_t id, const char *reason)
{
    if (link->session != NULL) {
        session_reject(link->session, id, reason);
        note_queued_input(link);
    }
}

void link_end_input(link_t *link)
{
    if (link->session != NULL) {
        session_end_input(link->session);
        note_queued_input(link);
    }
}

const char *link_player(const link_t *link)
{
    return link->session == NULL ? NULL : session_player(link->session);
}

const Warren__Preferences *link_preferences(const link_t *link)
{
    return link->session == NULL ? NULL : session_preferences(link->session);
}

void link_write(link_t *link, const void *bytes, size_t size)
{
    if (link->state == LINK_OPEN && size > 0) {
        link_set_t *set = link->set;
        backlog_append(&link->backlog, bytes, size);
        lanes_join(&set->lanes, &link->place, set->sending_lane, set->sending_at_us);
    }
}

static void leave_open_state(link_t *link, link_state_t next)
{
    if (link->state == LINK_OPEN) {
        link->set->open_count--;
    }
    link->state = next;
    link->is_waiting = false;
    if (link->session != NULL) {
        session_close(g_steal_pointer(&link->session));
        link->set->board_needs_turn = true;
    }
}

void link_finish(link_t *link)
{
    if (link->state == LINK_OPEN) {
        leave_open_state(link, LINK_CLOSING);
        link->is_paused = false;
        set_deadline(link, CLOSING_MS_MAX);
        schedule_flush(link);
    }
}

static void on_timer_closed(uv_handle_t *timer)
{
    link_t *link = timer->data;
    if (link->protocol != NULL) {
        link->protocol->free(link->self);
    }
    g_free(link);
}

static void on_poll_closed(uv_handle_t *poll)
{
    link_t *link = poll->data;
    uv_close((uv_handle_t *)&link->timer, on_timer_closed);
}

void link_drop(link_t *link)
{
    if (link->state == LINK_GONE) {
        return;
    }
    leave_open_state(link, LINK_GONE);
    lanes_leave(&link->set->lanes, &link->place);
    g_queue_unlink(&link->set->all, &link->in_all);
    backlog_clear(&link->backlog);
    uv_timer_stop(&link->timer);
    uv_close((uv_handle_t *)&link->poll, on_poll_closed);
    close(link->descriptor);
}

/* Among thousands of links few are in the cache, and fetching many at once hides the wait. */
static void prefetch_links(void *const *links, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const link_t *link = links[i];
        __builtin_prefetch(link);
        __builtin_prefetch(&link->place);
        __builtin_prefetch(&link->backlog);
    }
    for (size_t i = 0; i < count; i++) {
        const link_t *link = links[i];
        __builtin_prefetch(link->self);
        backlog_prefetch(&link->backlog);
    }
}

void link_hook_send(G_GNUC_UNUSED void *context, void *const *links, size_t count, size_t audience,
                    const Warren__ServerMessage *message)
{
    prefetch_links(links, count);
    link_set_t *set = link_owner(links[0]);
    set->sending_lane = pace_lane_for(audience);
    set->sending_at_us = g_get_monotonic_time();
    encoder_begin(set->encoder, message);
    for (size_t i = 0; i < count; i++) {
        link_t *link = links[i];
        link->protocol->send(link->self, set->encoder);
    }
    set->sending_lane = LANE_PROMPT;
}

void link_hook_hang_up(G_GNUC_UNUSED void *context, void *link)
{
    link_t *ended = link;
    ended->session = NULL;
    ended->protocol->sign_off(ended->self);
    link_finish(ended);
}

void link_hook_has_room(G_GNUC_UNUSED void *context, void *link)
{
    link_t *resumed = link;
    resumed->is_paused = false;
    liveness_hear(&resumed->liveness, loop_time_ms(resumed));
    update_watch(resumed);
}

static void time_out(link_t *link)
{
    Warren__Goodbye goodbye = WARREN__GOODBYE__INIT;
    goodbye.reason = WARREN__GOODBYE__REASON__TIMED_OUT;
    goodbye.message = "Nothing has come from you for too long. Goodbye.";
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_GOODBYE;
    event.goodbye = &goodbye;
    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_EVENT;
    message.event = &event;

    encoder_begin(link->set->encoder, &message);
    link->protocol->send(link->self, link->set->encoder);
    link->protocol->sign_off(link->self);
    link_finish(link);
}

static void end_wait(link_t *link)
{
    read_input(link); /* After a stall of our own, timers run before what has come is read. */
    if (link->is_waiting) {
        link->is_waiting = false;
        set_opening_deadline(link);
        link->protocol->end_wait(link->self);
    }
}

static void on_deadline(uv_timer_t *timer)
{
    link_t *link = timer->data;
    if (link->is_waiting) {
        end_wait(link);
        return;
    }
    if (link->session == NULL) {
        link_drop(link);
        return;
    }
    int64_t now_ms = loop_time_ms(link);
    int64_t next_ms = 0;
    bool is_deaf = link->is_paused || link->has_input_ended;
    liveness_step_t step =
        liveness_check(&link->liveness, link->set->limits, is_deaf, now_ms, &next_ms);
    if (step == LIVENESS_GIVE_UP) {
        time_out(link);
        return;
    }
    if (step == LIVENESS_PROBE) {
        link->protocol->probe(link->self);
    }
    set_deadline(link, next_ms - now_ms);
}

static void read_input(link_t *link)
{
    char bytes[DISCARD_BYTES];
    bool is_open = link->state == LINK_OPEN;
    ssize_t size = recv(link->descriptor, bytes, is_open ? READ_BYTES : sizeof(bytes), 0);
    if (size < 0) {
        if (errno != EAGAIN && errno != EINTR) {
            link_drop(link);
        }
    } else if (size == 0) {
        link->has_input_ended = true;
        schedule_flush(link);
        if (is_open) {
            link->protocol->end_input(link->self);
        }
    } else if (is_open) {
        liveness_hear(&link->liveness, loop_time_ms(link));
        link->protocol->receive(link->self, bytes, (size_t)size);
    }
    update_watch(link);
}

static void on_socket_ready(uv_poll_t *poll, int status, int events)
{
    link_t *link = poll->data;
    if (status != 0) {
        link_drop(link);
        return;
    }
    if ((events & UV_WRITABLE) != 0) {
        /* The client is reading, though a probe may be stuck behind a long message. */
        liveness_hear(&link->liveness, loop_time_ms(link));
        link->is_blocked = false;
        update_watch(link);
        schedule_flush(link);
    }
    if ((events & UV_READABLE) != 0) {
        read_input(link);
    }
}

static void flush(link_t *link)
{
    if (!link->is_blocked && !backlog_send(&link->backlog, link->descriptor)) {
        link_drop(link);
        return;
    }
    link->is_blocked = backlog_size(&link->backlog) > 0;
    if (link->is_blocked && backlog_exceeds(&link->backlog, link->set->limits->unsent_bytes)) {
        g_message("dropped a client at %s that reads too slowly (limits.unsent_bytes)", link->peer);
        link_drop(link);
        return;
    }
    if (link->state == LINK_CLOSING && !link->is_blocked) {
        if (link->has_input_ended) {
            link_drop(link);
            return;
        }
        shutdown(link->descriptor, SHUT_WR);
    } else if (!link->is_blocked && link->protocol->has_sent != NULL) {
        link->protocol->has_sent(link->self);
    }
    update_watch(link);
}

static int64_t flush_and_tell_time(void *link)
{
    flush(link);
    return g_get_monotonic_time();
}

void link_set_flush(link_set_t *set)
{
    lanes_serve(&set->lanes, g_get_monotonic_time(), flush_and_tell_time);
}

void link_set_finish_all(link_set_t *set)
{
    for (const GList *each = set->all.head; each != NULL; each = each->next) {
        link_finish(each->data);
    }
}

static bool is_delivered(const link_t *link)
{
    int unacknowledged = 0;
    ioctl(link->descriptor, SIOCOUTQ, &unacknowledged);
    return unacknowledged == 0 && backlog_size(&link->backlog) == 0;
}

void link_set_drop_delivered(link_set_t *set)
{
    for (GList *next = set->all.head; next != NULL;) {
        link_t *link = next->data;
        next = next->next;
        if (is_delivered(link)) {
            link_drop(link);
        }
    }
}

void link_set_drop_all(link_set_t *set)
{
    while (set->all.head != NULL) {
        link_drop(set->all.head->data);
    }
}
