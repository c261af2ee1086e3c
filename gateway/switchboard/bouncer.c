/* Enforces mutes and bans, from a copy of the world actor's. A desk brings each change before its
 * command returns, and a question to the world actor in each round makes good any loss. Until the
 * first answer, nobody can log in. */
#include "gateway/switchboard/internal.h"
#include "messages/sanction.h"

enum {
    FIRST_COPY_RETRY_MS = 200,
};

void bouncer_ask_for_news(switchboard_t *board)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_SANCTIONS_SINCE;
    envelope.sanctions_since = blocklist_version(board->blocklist);
    board_send(board, ADDRESS_WORLD, &envelope);
    board->blocklist_retry_at_ms = board->now_ms + FIRST_COPY_RETRY_MS;
}

bool bouncer_is_ready(const switchboard_t *board)
{
    return blocklist_version(board->blocklist) != 0;
}

int64_t bouncer_turn(switchboard_t *board)
{
    if (bouncer_is_ready(board)) {
        return STATION_NO_DEADLINE;
    }
    if (board->now_ms >= board->blocklist_retry_at_ms) {
        bouncer_ask_for_news(board);
    }
    return board->blocklist_retry_at_ms;
}

static const Warren__Sanction *find(const session_t *session, Warren__Sanction__Kind kind,
                                    const char *player, Warren__Staff__Rank role)
{
    const suspect_t suspect = {.player = player, .peer = session->peer, .role = role};
    return blocklist_find(session->board->blocklist, kind, &suspect, session->board->now_ms);
}

static char *explain(const session_t *session, const Warren__Sanction *sanction)
{
    return sanction != NULL ? sanction_explain(sanction, session->board->now_ms) : NULL;
}

char *bouncer_explain_ban(const session_t *session, const char *player, Warren__Staff__Rank role)
{
    return explain(session, find(session, WARREN__SANCTION__KIND__BAN, player, role));
}

char *bouncer_explain_mute(const session_t *session)
{
    if (session->muted_until_ms <= session->board->now_ms) {
        return NULL;
    }
    return explain(session,
                   find(session, WARREN__SANCTION__KIND__MUTE, session->player, session->role));
}

void bouncer_review(session_t *session)
{
    g_autofree char *ban = bouncer_explain_ban(session, session->player, session->role);
    if (ban != NULL) {
        session_dismiss(session, WARREN__GOODBYE__REASON__BANNED, ban);
        return;
    }
    const Warren__Sanction *mute =
        find(session, WARREN__SANCTION__KIND__MUTE, session->player, session->role);
    int64_t until_ms = 0;
    if (mute != NULL) {
        until_ms = mute->has_ends_at_ms ? mute->ends_at_ms : INT64_MAX;
    }
    if (until_ms != session->muted_until_ms) {
        session->muted_until_ms = until_ms;
        g_autofree char *news = explain(session, mute);
        session_send_notice(session, news != NULL ? news : "You are no longer muted.");
    }
}

static void review_everyone(switchboard_t *board)
{
    g_autoptr(GPtrArray) players = roster_list(board);
    for (guint i = 0; i < players->len; i++) {
        bouncer_review(players->pdata[i]);
    }
}

/* Whoever is still logging in is reviewed at their welcome. */
static void review_concerned(switchboard_t *board, const Warren__SanctionBulletin *bulletin)
{
    bool concerns_all = bulletin->is_whole;
    for (size_t i = 0; !concerns_all && i < bulletin->n_changes; i++) {
        const char *target = bulletin->changes[i]->target;
        session_t *session = g_tree_lookup(board->players, target);
        if (session != NULL) {
            bouncer_review(session);
        }
        concerns_all = sanction_names_network(target);
    }
    if (concerns_all) {
        review_everyone(board);
    }
}

static void resume_logins(switchboard_t *board)
{
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, board->sessions);
    for (session_t *session; g_hash_table_iter_next(&sessions, NULL, (void **)&session);) {
        if (session->login != NULL && !session->is_ending) {
            login_on_bouncer_ready(session);
        }
    }
}

void bouncer_on_bulletin(switchboard_t *board, const Warren__SanctionBulletin *bulletin)
{
    bool was_ready = bouncer_is_ready(board);
    if (!blocklist_apply(board->blocklist, bulletin)) {
        return;
    }
    review_concerned(board, bulletin);
    if (!was_ready) {
        resume_logins(board);
    }
}

/* A copy that is too old for the change catches up first, and answers the desk's repeat. */
void bouncer_on_change(switchboard_t *board, const char *desk, const Warren__AdminRequest *request)
{
    bouncer_on_bulletin(board, request->sanction_bulletin);
    if (blocklist_version(board->blocklist) < request->sanction_bulletin->version) {
        bouncer_ask_for_news(board);
        return;
    }
    Warren__AdminReply done = WARREN__ADMIN_REPLY__INIT;
    roster_report(board, desk, request->id, &done);
}
