/* A session's line to its character.
 *
 * One command is in flight at a time, and is repeated until it is answered; the room applies it
 * once. So commands typed during a move simply wait their turn. Deliveries are numbered across
 * rooms, and are shown in that order. When the character is not where it was, or a delivery is
 * lost, the line finds the character and attaches again, which brings a fresh snapshot. */
#include "gateway/switchboard/internal.h"
#include "messages/address.h"
#include "messages/record.h"

#include <string.h>

enum {
    RESEND_AFTER_MS = 1000,
    NOTICE_AFTER_MS = 4000,
    ATTACH_PATIENCE_MS = 2000,
    SEARCH_PAUSE_FIRST_MS = 5,
    SEARCH_PAUSE_MAX_MS = 500,
    GAP_PATIENCE_MS = 500,
    /* A command waits this long for a shard to return, which covers a restart or a takeover. */
    OUTAGE_PATIENCE_MS = 5000,
    /* Rooms probe their sessions more often than this, so the room has lost the session. */
    SILENCE_MAX_MS = 50000,
    EARLY_DELIVERIES_MAX = 1024,
    /* An Attach restarts the numbering this far ahead, past all that can still be on its way. */
    SERIAL_LEAP = 1 << 20,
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

static void set_room(line_t *line, const char *room)
{
    g_free(line->room);
    line->room = g_strdup(room);
}

static void set_state(session_t *session, line_state_t state)
{
    line_t *line = &session->line;
    if (line->state == LINE_OPEN) {
        line->broken_at_ms = session->board->now_ms;
    }
    line->state = state;
}

static void send_notice(session_t *session, const char *text)
{
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_NOTICE;
    event.notice = (char *)text;
    session_send_event(session, &event);
}

/* Returns whether it did. */
static bool strand_if_unreachable(session_t *session)
{
    line_t *line = &session->line;
    if (directory_route(session->board->directory, line->room) != NULL) {
        return false;
    }
    set_state(session, LINE_STRANDED);
    line->retry_at_ms = session->board->now_ms + RESEND_AFTER_MS;
    if (!line->knows_of_outage && session->login == NULL) {
        line->knows_of_outage = true;
        send_notice(session, "This part of the world is unavailable. Nothing is lost: stay, and "
                             "you will carry on when it returns.");
    }
    return true;
}

static void attach(session_t *session)
{
    line_t *line = &session->line;
    if (strand_if_unreachable(session)) {
        return;
    }
    set_state(session, LINE_ATTACHING);
    line->attach_serial = MAX(line->attach_serial, line->next_serial) + SERIAL_LEAP;
    line->retry_at_ms = session->board->now_ms + ATTACH_PATIENCE_MS;

    Warren__Attach message = WARREN__ATTACH__INIT;
    message.player = session->player;
    message.session = session->id;
    message.login = line->login;
    message.series = line->series;
    message.serial = line->attach_serial;
    message.has_answered = true;
    message.answered = line->last_answered;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ATTACH;
    envelope.attach = &message;
    board_send(session->board, line->room, &envelope);
}

static void search_after_pause(session_t *session)
{
    line_t *line = &session->line;
    set_state(session, LINE_SEARCHING);
    line->retry_at_ms = session->board->now_ms + line->search_pause_ms;
    line->search_pause_ms =
        CLAMP(2 * line->search_pause_ms, SEARCH_PAUSE_FIRST_MS, SEARCH_PAUSE_MAX_MS);
}

static void send_finds(session_t *session)
{
    Warren__Find find = WARREN__FIND__INIT;
    find.ticket = session->id;
    find.entity = session->player;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_FIND;
    envelope.find = &find;
    g_autoptr(GPtrArray) stores = directory_mailboxes(session->board->directory, MAILBOXES_STORES);
    for (guint i = 0; i < stores->len; i++) {
        board_send(session->board, stores->pdata[i], &envelope);
    }
}

void line_connect(session_t *session, const Warren__Account *account)
{
    session->player = player_id_of(account->key);
    session->name = g_strdup(account->name);
    line_t *line = &session->line;
    line->login = account->state->login;
    line->series = account->state->series;
    line->search_pause_ms = SEARCH_PAUSE_FIRST_MS;
    line->gap_ends_at_ms = STATION_NO_DEADLINE;
    line->notice_at_ms = STATION_NO_DEADLINE;
    set_room(line, account->state->room);
    attach(session);
}

static void detach(switchboard_t *board, const char *room, uint64_t session)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_DETACH;
    envelope.detach = session;
    board_send(board, room, &envelope);
}

void line_disconnect(session_t *session)
{
    line_t *line = &session->line;
    if (line->state != LINE_UNUSED) {
        detach(session->board, line->room, session->id);
    }
    g_queue_clear_full(&line->early, early_free);
    g_free(line->room);
}

static void send_command(session_t *session)
{
    if (strand_if_unreachable(session)) {
        return;
    }
    session->line.is_sent = true;
    Warren__Command command = WARREN__COMMAND__INIT;
    command.player = session->player;
    command.session = session->id;
    command.login = session->line.login;
    command.request = session->current;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_COMMAND;
    envelope.command = &command;
    board_send(session->board, session->line.room, &envelope);
    session->line.retry_at_ms = session->board->now_ms + RESEND_AFTER_MS;
}

void line_handle_request(session_t *session)
{
    line_t *line = &session->line;
    const Warren__Request *request = session->current;
    if (request->body_case != WARREN__REQUEST__BODY_LINE &&
        request->body_case != WARREN__REQUEST__BODY_ACTION) {
        session_reply_text(session, WARREN__CODE__BAD_REQUEST, "You are already logged in.");
        return;
    }
    /* The room would take it for a repeat, and acknowledge it without doing it. */
    if (request->id <= line->last_command) {
        session_reply_text(session, WARREN__CODE__BAD_REQUEST,
                           "A request's id must be above 0, and above that of the one before.");
        return;
    }
    line->last_command = request->id;
    /* One that is resent after a resume may have been done, so it cannot be refused either. */
    line->is_sent = request->id <= line->handled_before_login;
    line->notice_at_ms = session->board->now_ms + NOTICE_AFTER_MS;
    if (line->state == LINE_OPEN) {
        send_command(session);
    }
}

static bool has_command(const session_t *session)
{
    return session->login == NULL && session->current != NULL;
}

void line_on_answer(session_t *session, Warren__Reply *reply)
{
    if (has_command(session) && reply->id == session->current->id &&
        session->line.state != LINE_QUITTING) {
        session->line.last_answered = reply->id;
        session_reply(session, reply);
    }
}

/* The reply to `quit` waits until the account has committed the end of the token. */
static void log_out(session_t *session)
{
    Warren__Logout logout = WARREN__LOGOUT__INIT;
    logout.key = session->player;
    logout.login = session->line.login;
    logout.session = session->id;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOGOUT;
    envelope.logout = &logout;
    g_autofree char *account = address_of_account(logout.key);
    board_send(session->board, account, &envelope);
    session->line.state = LINE_QUITTING;
    session->line.retry_at_ms = session->board->now_ms + RESEND_AFTER_MS;
}

void line_on_evict(session_t *session, Warren__Goodbye__Reason reason)
{
    if (session->line.state == LINE_QUITTING && reason == WARREN__GOODBYE__REASON__QUIT) {
        session_reply_text(session, WARREN__CODE__OK, "Goodbye.");
    }
    session_say_goodbye(session, reason);
}

static bool has_snapshot(const Warren__Delivery *delivery)
{
    return delivery->n_events > 0 && delivery->events[0]->body_case == WARREN__EVENT__BODY_SNAPSHOT;
}

/* Does all that a delivery means for a session, apart from showing its events. */
static void heed(session_t *session, const char *room, const Warren__Delivery *delivery)
{
    line_t *line = &session->line;
    line->heard_at_ms = session->board->now_ms;
    watchers_note_delivery(session, room, delivery);
    if (line->state == LINE_QUITTING) {
        return;
    }
    if (delivery->quit && has_command(session)) {
        log_out(session);
        session_wake_soon(session);
    } else if (delivery->reply != NULL) {
        line_on_answer(session, delivery->reply);
    }
    if (!has_snapshot(delivery)) {
        return;
    }
    set_room(line, room);
    line->state = LINE_OPEN;
    if (line->knows_of_outage) {
        line->knows_of_outage = false;
        send_notice(session, "The world is back.");
    }
    line->search_pause_ms = SEARCH_PAUSE_FIRST_MS;
    if (session->login != NULL) {
        line->handled_before_login = delivery->last_request;
        login_welcome(session, delivery->last_request);
    } else if (session->current != NULL) {
        send_command(session);
    }
    session_wake_soon(session);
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
            for (size_t i = 0; i < early->delivery->n_events; i++) {
                session_send_event(session, early->delivery->events[i]);
            }
            heed(session, early->room, early->delivery);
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
    return !session->is_ending;
}

void line_on_delivery(switchboard_t *board, const char *room, const Warren__Delivery *delivery)
{
    bool is_probe_or_snapshot = delivery->n_events == 0 || has_snapshot(delivery);
    g_ptr_array_set_size(board->recipients, 0);
    g_ptr_array_set_size(board->links, 0);
    for (size_t i = 0; i < MIN(delivery->n_sessions, delivery->n_serials); i++) {
        session_t *session = board_session(board, delivery->sessions[i]);
        if (session == NULL || session->line.state == LINE_UNUSED) {
            /* Answering broadcasts too would be quadratic when a crowd leaves at once. */
            if (is_probe_or_snapshot) {
                detach(board, room, delivery->sessions[i]);
            }
        } else if (is_in_turn(session, room, delivery->serials[i], delivery)) {
            g_ptr_array_add(board->recipients, session);
            g_ptr_array_add(board->links, session->link);
        }
    }

    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_EVENT;
    for (size_t i = 0; i < delivery->n_events && board->links->len > 0; i++) {
        message.event = delivery->events[i];
        board->hooks.send(board->hooks.context, board->links->pdata, board->links->len, &message);
        board->events += board->links->len;
    }
    for (guint i = 0; i < board->recipients->len; i++) {
        heed(board->recipients->pdata[i], room, delivery);
        take_early(board->recipients->pdata[i], 0);
    }
}

void line_on_not_here(session_t *session, const char *room)
{
    const line_t *line = &session->line;
    bool is_news = line->state == LINE_OPEN || line->state == LINE_ATTACHING;
    if (is_news && strcmp(room, line->room) == 0) {
        search_after_pause(session);
    }
}

void line_on_found(session_t *session, const Warren__Found *found)
{
    line_state_t state = session->line.state;
    if ((state == LINE_SEARCHING || state == LINE_STRANDED) && found->actor != NULL) {
        set_room(&session->line, found->actor);
        attach(session);
    }
}

void line_on_shard_change(session_t *session)
{
    if (session->line.state != LINE_QUITTING) {
        attach(session);
    }
}

/* These two do what is due, and return their next deadline. */

static int64_t tend_open_line(session_t *session)
{
    line_t *line = &session->line;
    int64_t now_ms = session->board->now_ms;
    if (now_ms >= line->gap_ends_at_ms || now_ms >= line->heard_at_ms + SILENCE_MAX_MS) {
        if (line->early.length > 0) {
            line->gap_ends_at_ms = now_ms + GAP_PATIENCE_MS;
        }
        attach(session);
    } else if (has_command(session) && now_ms >= line->retry_at_ms) {
        session->board->resends++;
        send_command(session);
    }
    if (line->state != LINE_OPEN) {
        return line->retry_at_ms;
    }
    int64_t deadline_ms = MIN(line->gap_ends_at_ms, line->heard_at_ms + SILENCE_MAX_MS);
    return has_command(session) ? MIN(deadline_ms, line->retry_at_ms) : deadline_ms;
}

static int64_t mend_broken_line(session_t *session)
{
    line_t *line = &session->line;
    if (session->board->now_ms < line->retry_at_ms) {
        return line->retry_at_ms;
    }
    if (line->state == LINE_QUITTING) {
        log_out(session);
    } else if (line->state == LINE_STRANDED) {
        /* The last that was heard of the character may be stale, so ask the other shards too. */
        send_finds(session);
        attach(session);
    } else {
        send_finds(session);
        search_after_pause(session);
    }
    return line->retry_at_ms;
}

/* A command that has not gone out can be refused. One that has can only wait. */
static int64_t tend_command(session_t *session)
{
    line_t *line = &session->line;
    int64_t now_ms = session->board->now_ms;
    if (!line->is_sent) {
        int64_t refuse_at_ms = line->broken_at_ms + OUTAGE_PATIENCE_MS;
        if (now_ms >= refuse_at_ms) {
            session_reply_text(session, WARREN__CODE__UNAVAILABLE,
                               "This part of the world is unavailable, so nothing was done.");
        }
        return refuse_at_ms;
    }
    if (now_ms >= line->notice_at_ms) {
        send_notice(session,
                    "The world is slow to answer. Your command is waiting, and is not lost.");
        line->notice_at_ms = STATION_NO_DEADLINE;
    }
    return line->notice_at_ms;
}

int64_t line_wake(session_t *session)
{
    if (session->line.state == LINE_UNUSED || session->is_ending) {
        return STATION_NO_DEADLINE;
    }
    int64_t deadline_ms =
        session->line.state == LINE_OPEN ? tend_open_line(session) : mend_broken_line(session);
    int64_t command_ms = has_command(session) ? tend_command(session) : STATION_NO_DEADLINE;
    return MIN(deadline_ms, command_ms);
}
