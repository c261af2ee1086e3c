/* A session's line to its character.
 *
 * One command is in flight at a time, and is repeated until it is answered; the room applies it
 * once. So commands typed during a move simply wait their turn. When the character is not where it
 * was, or a delivery is lost, the line finds the character and attaches again, which brings a fresh
 * snapshot. */
#include "gateway/switchboard/internal.h"
#include "messages/address.h"

#include <string.h>

enum {
    RESEND_AFTER_MS = 1000,
    NOTICE_AFTER_MS = 4000,
    ATTACH_PATIENCE_MS = 2000,
    SEARCH_PAUSE_FIRST_MS = 5,
    SEARCH_PAUSE_MAX_MS = 500,
    /* A command waits this long for a shard to return, which covers a restart or a takeover. */
    OUTAGE_PATIENCE_MS = 5000,
    /* Rooms probe their sessions more often than this, so the room has lost the session. */
    SILENCE_MAX_MS = 50000,
    /* An Attach restarts the numbering this far ahead, past all that can still be on its way. */
    SERIAL_LEAP = 1 << 20,
};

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
        session_send_notice(session,
                            "This part of the world is unavailable. Nothing is lost: stay, and "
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
    session->role = account->state->role;
    line_t *line = &session->line;
    line->handled_before_login = account->state->staff_request;
    line->login = account->state->login;
    line->series = account->state->series;
    line->search_pause_ms = SEARCH_PAUSE_FIRST_MS;
    line->gap_ends_at_ms = STATION_NO_DEADLINE;
    line->notice_at_ms = STATION_NO_DEADLINE;
    set_room(line, account->state->room);
    attach(session);
}

void line_detach(switchboard_t *board, const char *room, uint64_t session)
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
        line_detach(session->board, line->room, session->id);
    }
    deliveries_forget(session);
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
    g_autofree char *mute = bouncer_explain_mute(session);
    command.mute = mute;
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
        session_refuse_unread(session, "You are already logged in.");
        return;
    }
    /* The room would take it for a repeat, and acknowledge it without doing it. */
    if (request->id <= line->last_command) {
        session_refuse_unread(session,
                              "A request's id must be above 0, and above that of the one before.");
        return;
    }
    line->last_command = request->id;
    if (own_verbs_take_request(session)) {
        return;
    }
    /* One that is resent after a resume may have been done, so it cannot be refused either. */
    line->is_sent = request->id <= line->handled_before_login;
    line->notice_at_ms = session->board->now_ms + NOTICE_AFTER_MS;
    if (line->state == LINE_OPEN) {
        send_command(session);
    }
}

static bool has_command(const session_t *session)
{
    return session->login == NULL && session->current != NULL && !session->is_served_here;
}

void line_on_answer(session_t *session, Warren__Reply *reply)
{
    if (has_command(session) && reply->id == session->current->id &&
        session->line.state != LINE_QUITTING) {
        session->line.last_answered = reply->id;
        if (reply->body_case == WARREN__REPLY__BODY_HELP) {
            own_verbs_reply_with_help(session, reply);
        } else {
            session_reply(session, reply);
        }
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

void line_heed(session_t *session, const char *room, const Warren__Delivery *delivery)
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
    if (!delivery_has_snapshot(delivery)) {
        return;
    }
    set_room(line, room);
    line->state = LINE_OPEN;
    if (line->knows_of_outage) {
        line->knows_of_outage = false;
        session_send_notice(session, "The world is back.");
    }
    line->search_pause_ms = SEARCH_PAUSE_FIRST_MS;
    if (session->login != NULL) {
        line->handled_before_login = MAX(line->handled_before_login, delivery->last_request);
        login_welcome(session, line->handled_before_login);
    } else if (has_command(session)) {
        send_command(session);
    }
    session_wake_soon(session);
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
        deliveries_extend_wait(session);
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
        session_send_notice(
            session, "The world is slow to answer. Your command is waiting, and is not lost.");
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
