#include "tests/support/puppet.h"

#include "tests/support/suite.h"

enum {
    REPLY_WAIT_MS = 60000,
    WAIT_STEP_MS = 5,
};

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

static void assert_connected(const puppet_t *puppet)
{
    cr_assert_not_null(puppet->session, "the connection has ended after:\n%s", puppet->unread->str);
}

void puppet_send(puppet_t *puppet, const Warren__Request *request)
{
    assert_connected(puppet);
    puppet_request(puppet, request);
}

static void type_line(puppet_t *puppet, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

static void type_line(puppet_t *puppet, const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    assert_connected(puppet);
    puppet_request_line(puppet, line);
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
