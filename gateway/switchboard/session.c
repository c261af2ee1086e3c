#include "gateway/switchboard/internal.h"
#include "messages/duration.h"
#include "messages/record.h"
#include "messages/text.h"

#include <string.h>

enum {
    REQUESTS_QUEUED_MAX = 32,
};

/* A request, or input that was none. */
typedef struct {
    Warren__Request *request;
    char *fault;
} queued_t;

static void queued_free(void *data)
{
    queued_t *queued = data;
    record_free(queued->request);
    g_free(queued->fault);
    g_free(queued);
}

static void send_message(session_t *session, const Warren__ServerMessage *message)
{
    const switchboard_hooks_t *hooks = &session->board->hooks;
    if (!session->is_ending) {
        hooks->send(hooks->context, &session->link, 1, 1, message);
    }
}

session_t *switchboard_open(switchboard_t *board, void *link, const char *peer, int64_t now_ms)
{
    board->now_ms = now_ms;
    session_t *session = g_new0(session_t, 1);
    session->board = board;
    session->id = ++board->sessions_opened;
    session->link = link;
    session->peer = g_strdup(peer);
    session->login = login_new(board);
    session->alarm.owner = session;
    session->runnable_link.data = session;
    g_hash_table_insert(board->sessions, GSIZE_TO_POINTER(session->id), session);
    session_wake_soon(session);

    Warren__Hello hello = WARREN__HELLO__INIT;
    hello.protocol = PROTOCOL_VERSION;
    hello.world = (char *)directory_world_name(board->directory);
    hello.greeting = (char *)directory_greeting(board->directory);
    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_HELLO;
    message.hello = &hello;
    send_message(session, &message);
    return session;
}

void session_close(session_t *session)
{
    switchboard_t *board = session->board;
    line_disconnect(session);
    roster_remove(session);
    g_hash_table_remove(board->sessions, GSIZE_TO_POINTER(session->id));
    alarm_cancel(&session->alarm);
    if (session->is_runnable) {
        g_queue_unlink(&board->runnable, &session->runnable_link);
    }
    g_queue_clear_full(&session->requests, queued_free);
    record_free(session->current);
    g_clear_pointer(&session->login, login_free);
    g_clear_pointer(&session->census, census_free);
    record_free(session->preferences);
    g_clear_pointer(&session->password_change, password_change_free);
    g_clear_pointer(&session->staff_errand, staff_errand_free);
    g_free(session->peer);
    g_free(session->player);
    g_free(session->name);
    g_free(session);
}

void session_wake_soon(session_t *session)
{
    if (!session->is_runnable) {
        session->is_runnable = true;
        g_queue_push_tail_link(&session->board->runnable, &session->runnable_link);
    }
}

static void enqueue(session_t *session, Warren__Request *request, char *fault)
{
    queued_t *queued = g_new(queued_t, 1);
    *queued = (queued_t){.request = request, .fault = fault};
    g_queue_push_tail(&session->requests, queued);
    session->is_full |= session->requests.length >= REQUESTS_QUEUED_MAX;
    session_wake_soon(session);
}

/* Cleans the text, which may be absent, in place. False if it is too long. */
static bool clean_field(char **text)
{
    if (*text == NULL) {
        return true;
    }
    g_autofree char *raw = *text;
    *text = g_strstrip(text_clean_line(raw));
    return strlen(raw) <= REQUEST_TEXT_BYTES_MAX;
}

static bool clean_request(Warren__Request *request)
{
    switch (request->body_case) {
    case WARREN__REQUEST__BODY_CREATE:
        return clean_field(&request->create->name) && clean_field(&request->create->password);
    case WARREN__REQUEST__BODY_CONNECT:
        return clean_field(&request->connect->name) && clean_field(&request->connect->password);
    case WARREN__REQUEST__BODY_RESUME:
        return clean_field(&request->resume->name) && clean_field(&request->resume->token);
    case WARREN__REQUEST__BODY_LINE:
        return clean_field(&request->line);
    case WARREN__REQUEST__BODY_ACTION:
        return clean_field(&request->action->verb) && clean_field(&request->action->target) &&
               clean_field(&request->action->other) && clean_field(&request->action->text);
    default:
        return true;
    }
}

void session_request(session_t *session, const Warren__Request *request)
{
    Warren__Request *copy = record_copy(&request->base);
    char *fault = NULL;
    if (copy->body_case == WARREN__REQUEST__BODY__NOT_SET) {
        fault = g_strdup("A request needs one of create, connect, resume, line or action.");
    } else if (!clean_request(copy)) {
        fault = g_strdup_printf("That is too long: the limit is %d bytes.", REQUEST_TEXT_BYTES_MAX);
    }
    enqueue(session, copy, fault);
}

void session_reject(session_t *session, uint64_t id, const char *reason)
{
    Warren__Request empty = WARREN__REQUEST__INIT;
    empty.id = id;
    enqueue(session, record_copy(&empty.base), text_clean_line(reason));
}

bool session_is_full(const session_t *session)
{
    return session->is_full;
}

void session_end_input(session_t *session)
{
    session->has_input_ended = true;
    session_wake_soon(session);
}

const char *session_player(const session_t *session)
{
    return session->player;
}

const Warren__Preferences *session_preferences(const session_t *session)
{
    return session->preferences;
}

bool session_awaits(const session_t *session, uint64_t request)
{
    return session != NULL && session->login == NULL && session->current != NULL &&
           session->current->id == request;
}

void session_send_event(session_t *session, Warren__Event *event)
{
    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_EVENT;
    message.event = event;
    send_message(session, &message);
    session->board->events++;
}

void session_send_notice(session_t *session, const char *text)
{
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_NOTICE;
    event.notice = (char *)text;
    session_send_event(session, &event);
}

void session_reply(session_t *session, Warren__Reply *reply)
{
    reply->id = session->current->id;
    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_REPLY;
    message.reply = reply;
    send_message(session, &message);

    g_clear_pointer(&session->current, record_free);
    session->is_served_here = false;
    g_clear_pointer(&session->census, census_free);
    session_wake_soon(session);
}

void session_reply_text(session_t *session, Warren__Code code, const char *message)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.code = code;
    reply.message = (char *)message;
    session_reply(session, &reply);
}

void session_refuse_unread(session_t *session, const char *reason)
{
    session_reply_text(session, WARREN__CODE__BAD_REQUEST, reason);
    g_clear_pointer(&session->password_change, password_change_free);
    if (session->login != NULL) {
        login_forget_attempt(session->login);
    }
}

static const char *explain(Warren__Goodbye__Reason reason)
{
    switch (reason) {
    case WARREN__GOODBYE__REASON__QUIT:
        return "Goodbye.";
    case WARREN__GOODBYE__REASON__REPLACED:
        return "This character has logged in from somewhere else.";
    case WARREN__GOODBYE__REASON__KICKED:
        return "An operator has disconnected you.";
    case WARREN__GOODBYE__REASON__SHUTDOWN:
        return "The server is shutting down.";
    case WARREN__GOODBYE__REASON__TIMED_OUT:
        return "You took too long to log in.";
    default:
        return "Please connect again.";
    }
}

void session_say_goodbye(session_t *session, Warren__Goodbye__Reason reason)
{
    session_dismiss(session, reason, explain(reason));
}

void session_dismiss(session_t *session, Warren__Goodbye__Reason reason, const char *message)
{
    Warren__Goodbye goodbye = WARREN__GOODBYE__INIT;
    goodbye.reason = reason;
    goodbye.message = (char *)message;
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_GOODBYE;
    event.goodbye = &goodbye;
    session_send_event(session, &event);

    session->is_ending = true;
    roster_remove(session);
    session_wake_soon(session);
}

static void start_request(session_t *session)
{
    queued_t *queued = g_queue_pop_head(&session->requests);
    session->current = g_steal_pointer(&queued->request);
    session->board->commands++;
    if (queued->fault != NULL) {
        session_refuse_unread(session, queued->fault);
    } else if (session->login != NULL) {
        login_handle_request(session);
    } else {
        line_handle_request(session);
    }
    queued_free(queued);

    if (session->is_full && session->requests.length <= REQUESTS_QUEUED_MAX / 2) {
        const switchboard_hooks_t *hooks = &session->board->hooks;
        session->is_full = false;
        hooks->has_room(hooks->context, session->link);
    }
}

/* Returns when the next request may start, if the rate limit holds it back. */
static int64_t start_request_if_allowed(session_t *session)
{
    const switchboard_t *board = session->board;
    if (session->current != NULL || session->requests.length == 0) {
        return STATION_NO_DEADLINE;
    }
    int64_t allowed_at_ms = throttle_take(
        &session->paced_until_us, board->limits->commands_per_second, MS_PER_SECOND, board->now_ms);
    if (allowed_at_ms > board->now_ms) {
        return allowed_at_ms;
    }
    start_request(session);
    return STATION_NO_DEADLINE;
}

void session_take_turn(session_t *session)
{
    switchboard_t *board = session->board;
    bool is_done =
        session->has_input_ended && session->current == NULL && session->requests.length == 0;
    if (session->is_ending || is_done) {
        void *link = session->link;
        session_close(session);
        board->hooks.hang_up(board->hooks.context, link);
        return;
    }
    alarm_set(board->alarms, &session->alarm, start_request_if_allowed(session));
    if (session->login != NULL) {
        alarm_set(board->alarms, &session->alarm, login_wake(session));
    }
    if (session->password_change != NULL) {
        alarm_set(board->alarms, &session->alarm, password_wake(session));
    }
    if (session->staff_errand != NULL) {
        alarm_set(board->alarms, &session->alarm, staff_wake(session));
    }
    alarm_set(board->alarms, &session->alarm, line_wake(session));
}
