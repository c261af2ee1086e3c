#include "tests/moderation/assize.h"

#include "tests/support/isle.h"

assize_t assize;
static char *reply_text;

void assize_open(void)
{
    assize.stage = stage_new(ISLE);
    assize.ada = puppet_create_at(assize.stage, 0, "Ada");
    assize.bo = puppet_create_at(assize.stage, 1, "Bo");
    puppet_read(assize.ada);
}

void assize_close(void)
{
    json_decref(assize.reply);
    g_free(reply_text);
    stage_free(assize.stage);
}

const char *assize_order(const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_decref(assize.reply);
    g_free(reply_text);
    assize.reply = stage_admin(assize.stage, "%s", line);
    reply_text = json_dumps(assize.reply, JSON_COMPACT);
    cr_assert_str_eq(json_string_value(json_object_get(assize.reply, "code")), code, "%s: %s", line,
                     reply_text);
    return reply_text;
}

const char *assize_expect(puppet_t *puppet, Warren__Code code, const char *line)
{
    const char *text = puppet_do(puppet, "%s", line);
    cr_assert_eq(puppet->code, code, "`%s` has code %d:\n%s", line, puppet->code, text);
    return text;
}

puppet_t *assize_knock(const char *peer, const char *line)
{
    puppet_t *puppet = puppet_open_from(assize.stage, 1, peer);
    puppet_do(puppet, "%s", line);
    return puppet;
}

static fate_t lose_orders_to_gateways(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
                   g_str_has_prefix(envelope->to, "gateway:")
               ? FATE_DROP
               : FATE_DELIVER;
}

void assize_lose_orders_to_gateways(void)
{
    stage_filter(assize.stage, lose_orders_to_gateways, NULL);
}
