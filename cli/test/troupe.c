#include "cli/test/troupe.h"

#include "cli/interruption.h"
#include "messages/admin/readable.h"
#include "messages/admin/tables.h"
#include "messages/duration.h"
#include "messages/record.h"

#include <inttypes.h>
#include <string.h>

#define PASSWORD "scenario"

enum {
    MINUTE_S = 60,
    REPLY_WAIT_MS = 60000,
    TRANSCRIPT_MIB_MAX = 64,
};

void troupe_fail(troupe_t *troupe, const char *format, ...)
{
    if (troupe->failure != NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    troupe->failure = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static void begin_entry(troupe_t *troupe)
{
    int64_t seconds = (stage_now_ms(troupe->stage) - troupe->start_ms) / MS_PER_SECOND;
    g_string_append_printf(troupe->transcript, "%3" PRId64 ":%02" PRId64 " ", seconds / MINUTE_S,
                           seconds % MINUTE_S);
    if (troupe->transcript->len > (size_t)TRANSCRIPT_MIB_MAX << 20) {
        troupe_fail(troupe, "the transcript has passed %d MiB; wait less, or have players quit",
                    TRANSCRIPT_MIB_MAX);
    }
}

void troupe_note_act(troupe_t *troupe, const act_t *act)
{
    g_autofree char *source = problems_printable(act->source);
    begin_entry(troupe);
    g_string_append_printf(troupe->transcript, "%4u  %s\n", act->line, source);
}

/* Adds its lines to the transcript, and to `seen` unless that is NULL. */
static void note_text(troupe_t *troupe, const char *reader, const char *text, GPtrArray *seen)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *rest = valid;
    for (char *line = NULL; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        begin_entry(troupe);
        g_string_append_printf(troupe->transcript, "        %s | %s\n", reader, line);
        if (seen != NULL) {
            g_ptr_array_add(seen, g_strdup(line));
        }
    }
}

static void take_log(G_GNUC_UNUSED const char *domain, GLogLevelFlags level, const char *message,
                     void *context)
{
    troupe_t *troupe = context;
    if (level & (G_LOG_LEVEL_DEBUG | G_LOG_LEVEL_INFO)) {
        return;
    }
    note_text(troupe, "(log)", message, NULL);
    if (!(level & G_LOG_LEVEL_MESSAGE)) {
        troupe_fail(troupe, "%s", message);
    }
}

static void member_free(void *member)
{
    g_ptr_array_unref(((member_t *)member)->seen);
    g_free(member);
}

troupe_t *troupe_new(stage_t *stage)
{
    troupe_t *troupe = g_new(troupe_t, 1);
    *troupe = (troupe_t){.stage = stage,
                         .start_ms = stage_now_ms(stage),
                         .members = g_ptr_array_new_with_free_func(member_free),
                         .transcript = g_string_new(NULL)};
    g_log_set_default_handler(take_log, troupe);
    return troupe;
}

void troupe_free(troupe_t *troupe)
{
    g_log_set_default_handler(g_log_default_handler, NULL);
    g_ptr_array_unref(troupe->members);
    g_string_free(troupe->transcript, true);
    g_free(troupe->failure);
    g_free(troupe);
}

member_t *troupe_find(const troupe_t *troupe, const char *name)
{
    for (guint i = 0; i < troupe->members->len; i++) {
        member_t *member = troupe->members->pdata[i];
        if (g_ascii_strcasecmp(member->name, name) == 0) {
            return member;
        }
    }
    return NULL;
}

member_t *troupe_add(troupe_t *troupe, const char *name)
{
    member_t *member = g_new(member_t, 1);
    *member = (member_t){.name = name, .seen = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(troupe->members, member);
    return member;
}

bool member_is_connected(const member_t *member)
{
    return member->puppet != NULL && member->puppet->session != NULL;
}

static void forget(member_t *member)
{
    g_ptr_array_set_size(member->seen, 0);
    member->awaited = 0;
}

static void listen_to(troupe_t *troupe, member_t *member)
{
    if (member->puppet != NULL && member->puppet->unread->len > 0) {
        note_text(troupe, member->name, puppet_read(member->puppet), member->seen);
    }
}

static void listen_to_all(troupe_t *troupe)
{
    for (guint i = 0; i < troupe->members->len; i++) {
        listen_to(troupe, troupe->members->pdata[i]);
    }
}

bool troupe_move_on(troupe_t *troupe, int64_t until_ms)
{
    if (interruption_is_pending()) {
        troupe_fail(troupe, "interrupted");
    }
    if (troupe->failure != NULL || stage_now_ms(troupe->stage) >= until_ms) {
        return false;
    }
    stage_move_on(troupe->stage, until_ms);
    listen_to_all(troupe);
    return true;
}

static void type_line(troupe_t *troupe, member_t *member, const char *line)
{
    puppet_t *puppet = member->puppet;
    unsigned replies = puppet->replies;
    int64_t until_ms = stage_now_ms(troupe->stage) + REPLY_WAIT_MS;
    puppet_request_line(puppet, line);
    stage_settle(troupe->stage);
    listen_to(troupe, member);
    listen_to_all(troupe);
    while (puppet->replies == replies) {
        if (!troupe_move_on(troupe, until_ms)) {
            troupe_fail(troupe, "%s got no answer", member->name);
            return;
        }
    }
    member->code = puppet->code;
}

void troupe_log_in(troupe_t *troupe, member_t *member)
{
    guint index = 0;
    g_ptr_array_find(troupe->members, member, &index);
    g_autofree char *line = g_strdup_printf(
        "%s %s " PASSWORD, member->puppet == NULL ? "create" : "connect", member->name);
    forget(member);
    member->puppet = puppet_open(troupe->stage, index % STAGE_GATEWAYS);
    note_text(troupe, member->name, member->puppet->read, member->seen);
    type_line(troupe, member, line);
    if (member->code != WARREN__CODE__OK) {
        troupe_fail(troupe, "%s cannot log in: %s", member->name, member_last_line(member));
    }
}

void troupe_disconnect(troupe_t *troupe, member_t *member)
{
    puppet_drop(member->puppet);
    stage_settle(troupe->stage);
    listen_to_all(troupe);
}

const char *member_last_line(const member_t *member)
{
    return member->seen->len > 0 ? member->seen->pdata[member->seen->len - 1] : "";
}

static void ask_desk(troupe_t *troupe, member_t *admin, Warren__AdminRequest *request)
{
    stage_begin_request(troupe->stage, request);
    Warren__AdminReply *reply = stage_await_reply(troupe->stage);
    if (reply == NULL) {
        troupe_fail(troupe, "%s got no answer", admin->name);
        return;
    }
    json_t *body = readable_body(reply);
    readable_recast(body, reply->body_case);
    g_autofree char *tables = tables_format(body);
    note_text(troupe, admin->name, tables, admin->seen);
    note_text(troupe, admin->name, reply->message != NULL ? reply->message : "", admin->seen);
    admin->code = reply->code;
    json_decref(body);
    record_free(reply);
    listen_to_all(troupe);
}

void troupe_command(troupe_t *troupe, member_t *member, const act_t *act)
{
    forget(member);
    if (act->request != NULL) {
        ask_desk(troupe, member, act->request);
    } else if (member_is_connected(member)) {
        type_line(troupe, member, act->command);
    } else {
        troupe_fail(troupe, "%s is not connected; put '%s joins' first", member->name,
                    member->name);
    }
}
