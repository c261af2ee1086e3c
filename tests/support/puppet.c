#include "tests/support/puppet.h"

#include "gateway/render.h"
#include "tests/support/suite.h"

enum {
    REPLY_WAIT_MS = 60000,
    WAIT_STEP_MS = 5,
};

static void hear(puppet_t *puppet, const Warren__ServerMessage *message)
{
    const char *viewer = puppet->session != NULL ? session_player(puppet->session) : NULL;
    render_message(puppet->unread, message, viewer);
    if (message->body_case != WARREN__SERVER_MESSAGE__BODY_REPLY) {
        return;
    }
    puppet->replies++;
    puppet->code = message->reply->code;
    if (message->reply->body_case == WARREN__REPLY__BODY_WELCOME) {
        g_free(puppet->name);
        g_free(puppet->token);
        puppet->name = g_strdup(message->reply->welcome->name);
        puppet->token = g_strdup(message->reply->welcome->token);
        puppet->last_handled = message->reply->welcome->last_request;
    }
}

static void send_to_puppets(G_GNUC_UNUSED void *context, void *const *links, size_t count,
                            const Warren__ServerMessage *message)
{
    for (size_t i = 0; i < count; i++) {
        hear(links[i], message);
    }
}

static void hang_up(G_GNUC_UNUSED void *context, void *link)
{
    ((puppet_t *)link)->session = NULL;
}

static void ignore_room(G_GNUC_UNUSED void *context, G_GNUC_UNUSED void *link)
{
}

switchboard_hooks_t puppet_hooks(void)
{
    return (switchboard_hooks_t){
        .send = send_to_puppets, .hang_up = hang_up, .has_room = ignore_room};
}

puppet_t *puppet_open(stage_t *stage, size_t gateway)
{
    puppet_t *puppet = g_new0(puppet_t, 1);
    puppet->stage = stage;
    puppet->unread = g_string_new(NULL);
    stage_adopt_puppet(stage, puppet);
    puppet->session = switchboard_open(stage_switchboard(stage, gateway), puppet, "127.0.0.1",
                                       stage_now_ms(stage));
    stage_poke_gateways(stage);
    puppet_read(puppet);
    return puppet;
}

void puppet_free(puppet_t *puppet)
{
    g_string_free(puppet->unread, true);
    g_free(puppet->read);
    g_free(puppet->name);
    g_free(puppet->token);
    g_free(puppet);
}

static puppet_t *log_in(stage_t *stage, size_t gateway, const char *verb, const char *name)
{
    puppet_t *puppet = puppet_open(stage, gateway);
    const char *text = puppet_do(puppet, "%s %s pw", verb, name);
    cr_assert_eq(puppet->code, WARREN__CODE__OK, "%s", text);
    return puppet;
}

puppet_t *puppet_create(stage_t *stage, const char *name)
{
    return log_in(stage, 0, "create", name);
}

puppet_t *puppet_create_at(stage_t *stage, size_t gateway, const char *name)
{
    return log_in(stage, gateway, "create", name);
}

puppet_t *puppet_connect(stage_t *stage, const char *name)
{
    return log_in(stage, 0, "connect", name);
}

puppet_t *puppet_resume(const puppet_t *old)
{
    puppet_t *puppet = puppet_open(old->stage, 1);
    puppet->last_sent = old->last_sent;
    Warren__Resume resume = WARREN__RESUME__INIT;
    resume.name = old->name;
    resume.token = old->token;
    Warren__Request request = WARREN__REQUEST__INIT;
    request.body_case = WARREN__REQUEST__BODY_RESUME;
    request.resume = &resume;
    puppet_send(puppet, &request);
    puppet_await(puppet, 1);
    return puppet;
}

void puppet_send(puppet_t *puppet, const Warren__Request *request)
{
    cr_assert_not_null(puppet->session, "the connection has ended after:\n%s", puppet->unread->str);
    session_request(puppet->session, request);
    stage_poke_gateways(puppet->stage);
}

static void type_line(puppet_t *puppet, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

static void type_line(puppet_t *puppet, const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = ++puppet->last_sent;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = line;
    puppet_send(puppet, &request);
}

void puppet_type(puppet_t *puppet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    type_line(puppet, format, arguments);
    va_end(arguments);
}

const char *puppet_await(puppet_t *puppet, unsigned replies)
{
    stage_settle(puppet->stage);
    for (int ms = 0; puppet->replies < replies && ms < REPLY_WAIT_MS; ms += WAIT_STEP_MS) {
        stage_advance(puppet->stage, WAIT_STEP_MS);
    }
    cr_assert_eq(puppet->replies, replies, "%u replies, not %u, after:\n%s", puppet->replies,
                 replies, puppet->unread->str);
    return puppet_read(puppet);
}

const char *puppet_do(puppet_t *puppet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    type_line(puppet, format, arguments);
    va_end(arguments);
    return puppet_await(puppet, puppet->replies + 1);
}

const char *puppet_read(puppet_t *puppet)
{
    g_free(puppet->read);
    puppet->read = g_strdup(puppet->unread->str);
    g_string_truncate(puppet->unread, 0);
    return puppet->read;
}

void puppet_drop(puppet_t *puppet)
{
    g_clear_pointer(&puppet->session, session_close);
    stage_poke_gateways(puppet->stage);
}
