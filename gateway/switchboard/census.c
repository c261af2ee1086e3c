#include "gateway/switchboard/internal.h"
#include "messages/address.h"

enum {
    NAMES_MAX = 500
};

struct census {
    GPtrArray *awaited; /* Gateways. */
    GPtrArray *names;
    uint32_t total;
};

void census_free(census_t *census)
{
    g_ptr_array_unref(census->awaited);
    g_ptr_array_unref(census->names);
    g_free(census);
}

static int compare_names(const void *left, const void *right)
{
    return g_ascii_strcasecmp(*(char *const *)left, *(char *const *)right);
}

static void finish(session_t *session)
{
    const census_t *census = session->census;
    g_ptr_array_sort(census->names, compare_names);
    Warren__Who who = WARREN__WHO__INIT;
    who.names = (char **)census->names->pdata;
    who.n_names = MIN(census->names->len, NAMES_MAX);
    who.total = census->total;
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.body_case = WARREN__REPLY__BODY_WHO;
    reply.who = &who;
    session_reply(session, &reply);
}

/* `who->names` has room for NAMES_MAX, and borrows from the sessions. */
static void count_own(const switchboard_t *board, const char *letters, Warren__Who *who)
{
    g_autofree char *prefix = player_id_of(letters);
    for (GTreeNode *node = g_tree_lower_bound(board->players, prefix);
         node != NULL && g_str_has_prefix(g_tree_node_key(node), prefix);
         node = g_tree_node_next(node)) {
        who->total++;
        if (who->n_names < NAMES_MAX) {
            who->names[who->n_names++] = ((session_t *)g_tree_node_value(node))->name;
        }
    }
}

static void add_part(session_t *session, const Warren__Who *part)
{
    census_t *census = session->census;
    census->total += part->total;
    for (size_t i = 0; i < part->n_names; i++) {
        g_ptr_array_add(census->names, g_strdup(part->names[i]));
    }
    if (census->awaited->len == 0) {
        finish(session);
    }
}

static void ask_other_gateways(session_t *session, const Warren__WhoQuery *query)
{
    switchboard_t *board = session->board;
    session->census = g_new0(census_t, 1);
    session->census->awaited = g_ptr_array_new_with_free_func(g_free);
    session->census->names = g_ptr_array_new_with_free_func(g_free);

    Warren__WhoQuery onward = *query;
    onward.gather = false;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_WHO_QUERY;
    envelope.who_query = &onward;
    g_autoptr(GPtrArray) gateways = directory_mailboxes(board->directory, MAILBOXES_GATEWAYS);
    for (guint i = 0; i < gateways->len; i++) {
        if (!g_str_equal(gateways->pdata[i], board->address)) {
            g_ptr_array_add(session->census->awaited, g_strdup(gateways->pdata[i]));
            board_send(board, gateways->pdata[i], &envelope);
        }
    }
}

static void send_part(switchboard_t *board, const char *asker, const Warren__WhoQuery *query,
                      Warren__Who *part)
{
    Warren__WhoAnswer answer = WARREN__WHO_ANSWER__INIT;
    answer.session = query->session;
    answer.request = query->request;
    answer.who = part;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_WHO_ANSWER;
    envelope.who_answer = &answer;
    board_send(board, asker, &envelope);
}

void census_on_query(switchboard_t *board, const char *from, const Warren__WhoQuery *query)
{
    char *names[NAMES_MAX];
    Warren__Who own = WARREN__WHO__INIT;
    own.names = names;
    count_own(board, query->prefix, &own);
    if (!query->gather) {
        send_part(board, from, query, &own);
        return;
    }
    session_t *session = board_session(board, query->session);
    if (!session_awaits(session, query->request)) {
        return;
    }
    if (session->census != NULL) {
        /* The command has been repeated, so a gateway is slow or dead. Do without it. */
        finish(session);
        return;
    }
    ask_other_gateways(session, query);
    add_part(session, &own);
}

void census_on_answer(session_t *session, const char *from, const Warren__WhoAnswer *answer)
{
    census_t *census = session->census;
    guint index = 0;
    if (census != NULL && session_awaits(session, answer->request) &&
        g_ptr_array_find_with_equal_func(census->awaited, from, g_str_equal, &index)) {
        g_ptr_array_remove_index(census->awaited, index);
        add_part(session, answer->who);
    }
}
