/* Admin commands in the game. The gateway parses one as `warren admin` does, and repeats it to a
 * desk until that answers. The desk decides who may do what: a session's role only says whether
 * `admin` is a word for it, and what its help lists. */
#include "gateway/switchboard/internal.h"
#include "messages/admin/readable.h"
#include "messages/admin/requests.h"
#include "messages/admin/tables.h"
#include "messages/record.h"
#include "messages/text.h"

#include <string.h>

enum {
    RESEND_AFTER_MS = 1000,
    SILENCE_MAX_MS = 10000, /* A desk answers each repeat, however long its work takes. */
    LINES_MAX = 300,
    TICKET_SESSION_SHIFT = 24, /* A ticket is the session's id, and a count below it. */
};

struct staff_errand {
    Warren__AdminRequest *request;
    char *desk;
    int64_t resend_at_ms;
    int64_t give_up_at_ms;
};

void staff_errand_free(staff_errand_t *errand)
{
    record_free(errand->request);
    g_free(errand->desk);
    g_free(errand);
}

void staff_give_help(session_t *session)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.message = "Type 'admin' and then one of these. What changes anything is logged.";
    reply.body_case = WARREN__REPLY__BODY_HELP;
    reply.help = request_help_for(session->role, arena);
    session_reply(session, &reply);
}

static void send_errand(session_t *session)
{
    staff_errand_t *errand = session->staff_errand;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = errand->request;
    board_send(session->board, errand->desk, &envelope);
    errand->resend_at_ms = session->board->now_ms + RESEND_AFTER_MS;
}

static void start_errand(session_t *session, const Warren__AdminRequest *parsed, const char *desk)
{
    Warren__Staff staff = WARREN__STAFF__INIT;
    staff.name = session->name;
    staff.login = session->line.login;
    staff.request = session->current->id;
    Warren__Caller caller = WARREN__CALLER__INIT;
    caller.staff = &staff;
    Warren__AdminRequest request = *parsed;
    request.caller = &caller;
    request.id = (session->id << TICKET_SESSION_SHIFT) |
                 (++session->board->staff_errands % (1U << TICKET_SESSION_SHIFT));
    session->staff_errand = g_new(staff_errand_t, 1);
    *session->staff_errand =
        (staff_errand_t){.request = record_copy(&request.base),
                         .desk = g_strdup(desk),
                         .give_up_at_ms = session->board->now_ms + SILENCE_MAX_MS};
    session->is_served_here = true;
    send_errand(session);
}

/* An unknown command's error goes on to list them all, whatever the role. */
static void refuse_usage(session_t *session, const GError *error)
{
    g_autofree char *text = g_strdup_printf("%.*s. See 'help admin'.",
                                            (int)strcspn(error->message, "\n"), error->message);
    text[0] = g_ascii_toupper(text[0]);
    g_autofree char *clean = text_clean_line(text);
    session_reply_text(session, WARREN__CODE__BAD_REQUEST, clean);
}

/* Whether it would put the caller's own words before a player. */
static bool shows_words(const Warren__AdminRequest *request)
{
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_MUTE:
        return request->mute->reason != NULL;
    case WARREN__ADMIN_REQUEST__BODY_BAN:
        return request->ban->reason != NULL;
    default:
        return request->body_case == WARREN__ADMIN_REQUEST__BODY_ANNOUNCE;
    }
}

void staff_begin(session_t *session, const char *command)
{
    if (command[0] == '\0' || g_ascii_strcasecmp(command, "help") == 0) {
        staff_give_help(session);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(arena_t) arena = arena_new();
    g_auto(GStrv) words = g_regex_split_simple(" +", command, G_REGEX_RAW, 0);
    Warren__AdminRequest *request = request_from_words(words, arena, &error);
    /* `backup` parses to no one request. The desk is shown its first, to refuse and to log. */
    Warren__BackupRequest backup = WARREN__BACKUP_REQUEST__INIT;
    if (request != NULL && g_ascii_strcasecmp(words[0], "backup") == 0) {
        request->body_case = WARREN__ADMIN_REQUEST__BODY_BACKUP;
        request->backup = &backup;
    }
    g_autofree char *mute = bouncer_explain_mute(session);
    g_autoptr(GPtrArray) desks = board_list_desks(session->board);
    if (request == NULL) {
        refuse_usage(session, error);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY__NOT_SET) {
        session_reply_text(session, WARREN__CODE__NOT_ALLOWED, REQUEST_NOT_IN_GAME);
    } else if (mute != NULL && shows_words(request)) {
        session_reply_text(session, WARREN__CODE__NOT_ALLOWED, mute);
    } else if (desks->len == 0) {
        session_reply_text(session, WARREN__CODE__UNAVAILABLE, "No shard is running.");
    } else {
        start_errand(session, request, desks->pdata[0]);
    }
}

/* The tables that `warren admin` would print. NULL if there are none. */
static Warren__Catalogue *tabulate(const Warren__AdminReply *answer, const char *title,
                                   arena_t *arena)
{
    json_t *body = readable_body(answer);
    readable_recast(body, answer->body_case);
    g_autofree char *tables = tables_format(body);
    json_decref(body);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(tables), "\n", -1);
    guint count = g_strv_length(lines);
    if (count == 0) {
        return NULL;
    }
    Warren__Catalogue *catalogue = arena_alloc(arena, sizeof(*catalogue));
    warren__catalogue__init(catalogue);
    catalogue->title = arena_printf(arena, "admin %s:", title);
    catalogue->n_lines = MIN(count, LINES_MAX);
    catalogue->has_total = count > LINES_MAX;
    catalogue->total = catalogue->has_total ? count : 0;
    catalogue->lines = arena_alloc(arena, catalogue->n_lines * sizeof(void *));
    for (size_t i = 0; i < catalogue->n_lines; i++) {
        catalogue->lines[i] = arena_alloc(arena, sizeof(Warren__Catalogue__Line));
        warren__catalogue__line__init(catalogue->lines[i]);
        catalogue->lines[i]->text = arena_strdup(arena, lines[i]);
    }
    return catalogue;
}

static void finish_errand(session_t *session, const Warren__AdminReply *answer)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autofree char *message = answer->message != NULL ? text_clean_line(answer->message) : NULL;
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.code = answer->code;
    reply.message = message;
    reply.catalogue = tabulate(answer, request_terms(session->staff_errand->request).words, arena);
    if (reply.catalogue != NULL) {
        reply.body_case = WARREN__REPLY__BODY_CATALOGUE;
    } else if (message == NULL) {
        reply.message = "Done.";
    }
    session_reply(session, &reply);
    g_clear_pointer(&session->staff_errand, staff_errand_free);
}

void staff_on_reply(switchboard_t *board, const Warren__AdminReply *answer)
{
    session_t *session = board_session(board, answer->id >> TICKET_SESSION_SHIFT);
    staff_errand_t *errand = session != NULL ? session->staff_errand : NULL;
    if (errand == NULL || errand->request->id != answer->id) {
        return;
    }
    if (answer->more) {
        errand->give_up_at_ms = board->now_ms + SILENCE_MAX_MS;
    } else {
        finish_errand(session, answer);
    }
}

int64_t staff_wake(session_t *session)
{
    const staff_errand_t *errand = session->staff_errand;
    if (session->board->now_ms >= errand->give_up_at_ms) {
        session_reply_text(session, WARREN__CODE__UNAVAILABLE,
                           "No answer came. It may yet be done: see 'admin log'.");
        g_clear_pointer(&session->staff_errand, staff_errand_free);
        return STATION_NO_DEADLINE;
    }
    if (session->board->now_ms >= errand->resend_at_ms) {
        send_errand(session);
    }
    return MIN(errand->give_up_at_ms, errand->resend_at_ms);
}

static const char *describe_role(Warren__Staff__Rank role)
{
    switch (role) {
    case WARREN__STAFF__RANK__ADMIN:
        return "You are now an admin. Type 'help admin'.";
    case WARREN__STAFF__RANK__MODERATOR:
        return "You are now a moderator. Type 'help admin'.";
    default:
        return "You are no longer staff.";
    }
}

void staff_on_appointment(switchboard_t *board, const Warren__Appointment *appointment)
{
    g_autofree char *player = player_id_of(appointment->player);
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, board->sessions);
    for (session_t *session; g_hash_table_iter_next(&sessions, NULL, (void **)&session);) {
        if (g_strcmp0(session->player, player) != 0 || session->role == appointment->role) {
            continue;
        }
        session->role = appointment->role;
        if (session->login == NULL && !session->is_ending) {
            session_send_notice(session, describe_role(session->role));
            bouncer_review(session);
        }
    }
}
