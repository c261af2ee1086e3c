/* The commands that a gateway keeps from the player's room: `password`, and for staff `admin`. */
#include "gateway/switchboard/internal.h"

#include <string.h>

static const Warren__HelpEntry PASSWORD_HELP = {
    .base = PROTOBUF_C_MESSAGE_INIT(&warren__help_entry__descriptor),
    .usage = "password [OLD NEW]",
    .summary = "Change your password. Leave them out to be asked for them."};

/* What follows `verb` in a line, or the action's text or target. NULL for any other command. */
static const char *operands_after(const Warren__Request *request, const char *verb)
{
    if (request->body_case == WARREN__REQUEST__BODY_ACTION) {
        const Warren__Action *action = request->action;
        const char *operands = action->text != NULL ? action->text : action->target;
        if (g_ascii_strcasecmp(action->verb, verb) != 0) {
            return NULL;
        }
        return operands != NULL ? operands : "";
    }
    size_t length = strlen(verb);
    if (request->body_case != WARREN__REQUEST__BODY_LINE ||
        g_ascii_strncasecmp(request->line, verb, length) != 0) {
        return NULL;
    }
    const char *rest = request->line + length;
    return rest[0] == ' ' || rest[0] == '\0' ? rest + strspn(rest, " ") : NULL;
}

static bool is_staff(const session_t *session)
{
    return session->role != WARREN__STAFF__RANK__PLAYER;
}

static bool give_help(session_t *session, const char *topic)
{
    if (is_staff(session) && g_ascii_strcasecmp(topic, "admin") == 0) {
        staff_give_help(session);
        return true;
    }
    if (g_ascii_strcasecmp(topic, "password") != 0 && g_ascii_strcasecmp(topic, "account") != 0) {
        return false;
    }
    Warren__HelpEntry *entry = (Warren__HelpEntry *)&PASSWORD_HELP;
    Warren__Help help = WARREN__HELP__INIT;
    help.entries = &entry;
    help.n_entries = 1;
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.body_case = WARREN__REPLY__BODY_HELP;
    reply.help = &help;
    session_reply(session, &reply);
    return true;
}

bool own_verbs_take_request(session_t *session)
{
    if (session->password_change != NULL && password_take_answer(session)) {
        return true;
    }
    const Warren__Request *request = session->current;
    const char *operands = operands_after(request, "password");
    if (operands != NULL) {
        password_begin(session, operands);
        return true;
    }
    operands = is_staff(session) ? operands_after(request, "admin") : NULL;
    if (operands != NULL) {
        staff_begin(session, operands);
        return true;
    }
    operands = operands_after(request, "help");
    return operands != NULL && give_help(session, operands);
}

void own_verbs_reply_with_help(session_t *session, const Warren__Reply *from_room)
{
    Warren__HelpEntry account = WARREN__HELP_ENTRY__INIT;
    account.usage = "account";
    account.summary = "password";
    Warren__HelpEntry admin = WARREN__HELP_ENTRY__INIT;
    admin.usage = "admin";
    admin.summary = "admin COMMAND: 'help admin' lists those of your role";

    Warren__Help help = *from_room->help;
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (size_t i = 0; i < help.n_entries; i++) {
        g_ptr_array_add(entries, help.entries[i]);
    }
    if (g_strcmp0(operands_after(session->current, "help"), "") == 0) {
        g_ptr_array_add(entries, &account);
        if (is_staff(session)) {
            g_ptr_array_add(entries, &admin);
        }
    }
    help.entries = (Warren__HelpEntry **)entries->pdata;
    help.n_entries = entries->len;
    Warren__Reply reply = *from_room;
    reply.help = &help;
    session_reply(session, &reply);
}
