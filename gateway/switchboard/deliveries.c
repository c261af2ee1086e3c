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
    while (line->early.length > 0) {
        early_t *early = g_queue_peek_head(&line->early);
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

/* Puts the session of each address, or NULL, in `recipients`. Among thousands of sessions few are
 * in the cache, and fetching many at once hides the wait. */
static session_t **look_up_addressees(switchboard_t *board, const uint64_t *ids, size_t count)
{
    g_ptr_array_set_size(board->recipients, (gint)count);
    session_t **sessions = (session_t **)board->recipients->pdata;
    for (size_t i = 0; i < count; i++) {
        sessions[i] = g_hash_table_lookup(board->sessions, GSIZE_TO_POINTER(ids[i]));
        if (sessions[i] != NULL) {
            __builtin_prefetch(sessions[i]);
            __builtin_prefetch(&sessions[i]->line.next_serial);
            __builtin_prefetch(&sessions[i]->line.early.length);
        }
    }
    return sessions;
}

void deliveries_receive(switchboard_t *board, const char *room, const Warren__Delivery *delivery)
{
    bool is_probe_or_snapshot = delivery->n_events == 0 || delivery_has_snapshot(delivery);
    size_t count = MIN(delivery->n_sessions, delivery->n_serials);
    session_t **sessions = look_up_addressees(board, delivery->sessions, count);
    g_ptr_array_set_size(board->links, (gint)count);
    guint in_turn = 0;
    for (size_t i = 0; i < count; i++) {
        session_t *session = sessions[i];
        if (!session_is_live(session, delivery->sessions[i]) ||
            session->line.state == LINE_UNUSED) {
            /* Answering broadcasts too would be quadratic when a crowd leaves at once. */
            if (is_probe_or_snapshot) {
                line_detach(board, room, delivery->sessions[i]);
            }
        } else if (is_in_turn(session, room, delivery->serials[i], delivery)) {
            board->links->pdata[in_turn] = session->link;
            sessions[in_turn++] = session;
        }
    }
    g_ptr_array_set_size(board->links, (gint)in_turn);

    for (size_t i = 0; i < delivery->n_events; i++) {
        board_broadcast(board, board->links, delivery->elsewhere, delivery->events[i]);
    }
    for (guint i = 0; i < in_turn; i++) {
        line_heed(sessions[i], room, delivery);
        take_early(sessions[i], 0);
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
