/* A session's deliveries are numbered across rooms, and are shown in that order. One that has
 * overtaken another waits; if the other does not come, the line asks for a new snapshot. */
#include "gateway/switchboard/internal.h"
#include "messages/record.h"

enum {
    GAP_PATIENCE_MS = 500,
    EARLY_DELIVERIES_MAX = 1024,
};

typedef struct {
    uint64_t serial;
    char *room;
    Warren__Delivery *delivery;
} early_t;

static void early_free(void *data)
{
    early_t *early = data;
    g_free(early->room);
    record_free(early->delivery);
    g_free(early);
}

bool delivery_has_snapshot(const Warren__Delivery *delivery)
{
    return delivery->n_events > 0 && delivery->events[0]->body_case == WARREN__EVENT__BODY_SNAPSHOT;
}

/* This comes before the delivery's events, which are shown as the player prefers. */
static void take_preferences(session_t *session, const Warren__Delivery *delivery)
{
    if (delivery->preferences != NULL) {
        record_free(session->preferences);
        session->preferences = record_copy(&delivery->preferences->base);
    }
}

/* Takes the early deliveries whose turn has come, and any before `skip_to`, gaps or not. */
static void take_early(session_t *session, uint64_t skip_to)
{
    line_t *line = &session->line;
    for (early_t *early; (early = g_queue_peek_head(&line->early)) != NULL;) {
        if (early->serial > line->next_serial && early->serial >= skip_to) {
            return;
        }
        g_queue_pop_head(&line->early);
        if (early->serial >= line->next_serial && session->login == NULL) {
            line->next_serial = early->serial + 1;
            take_preferences(session, early->delivery);
            for (size_t i = 0; i < early->delivery->n_events; i++) {
                session_send_event(session, early->delivery->events[i]);
            }
            line_heed(session, early->room, early->delivery);
        }
        early_free(early);
    }
    line->gap_ends_at_ms = STATION_NO_DEADLINE;
}

static void keep_early(session_t *session, const char *room, uint64_t serial,
                       const Warren__Delivery *delivery)
{
    line_t *line = &session->line;
    line->gap_ends_at_ms = MIN(line->gap_ends_at_ms, session->board->now_ms + GAP_PATIENCE_MS);
    session_wake_soon(session);
    if (line->early.length >= EARLY_DELIVERIES_MAX) {
        return;
    }
    Warren__Delivery unaddressed = *delivery;
    unaddressed.n_sessions = 0;
    unaddressed.n_serials = 0;
    early_t *early = g_new(early_t, 1);
    *early = (early_t){serial, g_strdup(room), record_copy(&unaddressed.base)};

    GList *before = line->early.tail;
    while (before != NULL && ((early_t *)before->data)->serial > serial) {
        before = before->prev;
    }
    g_queue_insert_after(&line->early, before, early);
}

/* Whether the delivery is the session's next. If so, it is counted. */
static bool is_in_turn(session_t *session, const char *room, uint64_t serial,
                       const Warren__Delivery *delivery)
{
    line_t *line = &session->line;
    if (serial < line->next_serial) {
        return false;
    }
    if (delivery->has_last_request) {
        take_early(session, serial);
    } else if (serial > line->next_serial) {
        keep_early(session, room, serial, delivery);
        return false;
    }
    line->next_serial = serial + 1;
    take_preferences(session, delivery);
    return !session->is_ending;
}

void deliveries_receive(switchboard_t *board, const char *room, const Warren__Delivery *delivery)
{
    bool is_probe_or_snapshot = delivery->n_events == 0 || delivery_has_snapshot(delivery);
    g_ptr_array_set_size(board->recipients, 0);
    g_ptr_array_set_size(board->links, 0);
    for (size_t i = 0; i < delivery->n_sessions; i++) {
        board_prefetch_session(board, delivery->sessions[i]);
    }
    for (size_t i = 0; i < MIN(delivery->n_sessions, delivery->n_serials); i++) {
        session_t *session = board_session(board, delivery->sessions[i]);
        if (session == NULL || session->line.state == LINE_UNUSED) {
            /* Answering broadcasts too would be quadratic when a crowd leaves at once. */
            if (is_probe_or_snapshot) {
                line_detach(board, room, delivery->sessions[i]);
            }
        } else if (is_in_turn(session, room, delivery->serials[i], delivery)) {
            g_ptr_array_add(board->recipients, session);
            g_ptr_array_add(board->links, session->link);
        }
    }

    for (size_t i = 0; i < delivery->n_events; i++) {
        board_broadcast(board, board->links, delivery->events[i]);
    }
    for (guint i = 0; i < board->recipients->len; i++) {
        line_heed(board->recipients->pdata[i], room, delivery);
        take_early(board->recipients->pdata[i], 0);
    }
}

void deliveries_extend_wait(session_t *session)
{
    if (session->line.early.length > 0) {
        session->line.gap_ends_at_ms = session->board->now_ms + GAP_PATIENCE_MS;
    }
}

void deliveries_forget(session_t *session)
{
    g_queue_clear_full(&session->line.early, early_free);
}
