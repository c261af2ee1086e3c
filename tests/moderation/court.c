#include "tests/moderation/court.h"

#include "tests/support/isle.h"

court_t court;
static char *reply_text;

void court_open(void)
{
    court.stage = stage_new(ISLE);
    court.ada = puppet_create_at(court.stage, 0, "Ada");
    court.bo = puppet_create_at(court.stage, 1, "Bo");
    puppet_read(court.ada);
}

void court_close(void)
{
    json_decref(court.reply);
    g_free(reply_text);
    stage_free(court.stage);
}

const char *court_order(const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_decref(court.reply);
    g_free(reply_text);
    court.reply = stage_admin(court.stage, "%s", line);
    reply_text = json_dumps(court.reply, JSON_COMPACT);
    cr_assert_str_eq(json_string_value(json_object_get(court.reply, "code")), code, "%s: %s", line,
                     reply_text);
    return reply_text;
}

const char *court_expect(puppet_t *puppet, Warren__Code code, const char *line)
{
    const char *text = puppet_do(puppet, "%s", line);
    cr_assert_eq(puppet->code, code, "`%s` has code %d:\n%s", line, puppet->code, text);
    return text;
}

puppet_t *court_knock(const char *peer, const char *line)
{
    puppet_t *puppet = puppet_open_from(court.stage, 1, peer);
    puppet_do(puppet, "%s", line);
    return puppet;
}
