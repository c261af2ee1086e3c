#include "gateway/switchboard/internal.h"
#include "messages/address.h"
#include "messages/text.h"

void roster_add(session_t *session)
{
    if (session->is_ending) {
        return;
    }
    session_t *other = g_tree_lookup(session->board->players, session->player);
    if (other != NULL && other->line.login > session->line.login) {
        session_say_goodbye(session, WARREN__GOODBYE__REASON__REPLACED);
        return;
    }
    if (other != NULL) {
        session_say_goodbye(other, WARREN__GOODBYE__REASON__REPLACED);
    }
    g_tree_insert(session->board->players, session->player, session);
    watchers_note_login(session);
}

void roster_remove(session_t *session)
{
    GTree *players = session->board->players;
    if (session->player != NULL && g_tree_lookup(players, session->player) == session) {
        g_tree_remove(players, session->player);
        watchers_note_logout(session);
    }
}

static bool is_repeat(recent_t *recent, uint64_t key)
{
    for (size_t i = 0; i < RECENT_MAX; i++) {
        if (recent->keys[i] == key) {
            return true;
        }
    }
    recent->keys[recent->next++ % RECENT_MAX] = key;
    return false;
}

void roster_on_tell(switchboard_t *board, const Warren__Tell *tell)
{
    session_t *listener = board_session(board, tell->session);
    bool is_online = listener != NULL && listener->login == NULL;
    if (is_online && !is_repeat(&listener->tells, tell->key)) {
        Warren__Event event = WARREN__EVENT__INIT;
        event.body_case = WARREN__EVENT__BODY_TOLD;
        event.told = tell->speech;
        session_send_event(listener, &event);
    }
    g_autofree char *outcome =
        is_online ? g_strdup_printf("You tell %s, \"%s\"", tell->listener, tell->speech->text)
                  : g_strdup_printf("%s is not online.", tell->listener);

    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.id = tell->request;
    reply.code = is_online ? WARREN__CODE__OK : WARREN__CODE__NOT_FOUND;
    reply.message = outcome;
    Warren__Answer answer = WARREN__ANSWER__INIT;
    answer.session = tell->speaker->session;
    answer.reply = &reply;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ANSWER;
    envelope.answer = &answer;
    board_send(board, tell->speaker->gateway, &envelope);
}

void roster_report(switchboard_t *board, const char *desk, uint64_t ticket,
                   Warren__AdminReply *reply)
{
    reply->id = ticket;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REPLY;
    envelope.admin_reply = reply;
    board_send(board, desk, &envelope);
}

GPtrArray *roster_list(const switchboard_t *board)
{
    GPtrArray *sessions = g_ptr_array_sized_new((guint)g_tree_nnodes(board->players));
    for (GTreeNode *node = g_tree_node_first(board->players); node != NULL;
         node = g_tree_node_next(node)) {
        g_ptr_array_add(sessions, g_tree_node_value(node));
    }
    return sessions;
}

static void announce(switchboard_t *board, const char *text)
{
    g_autoptr(GPtrArray) links = roster_list(board);
    for (guint i = 0; i < links->len; i++) {
        links->pdata[i] = ((session_t *)links->pdata[i])->link;
    }
    g_autofree char *clean = text_clean_line(text);
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_ANNOUNCEMENT;
    event.announcement = clean;
    board_broadcast(board, links, head_count_elsewhere(board), &event);
}

static void report_players(switchboard_t *board, const char *desk, uint64_t ticket,
                           const GPtrArray *sessions)
{
    g_autofree Warren__WhoLine *lines = g_new(Warren__WhoLine, sessions->len);
    g_autofree Warren__WhoLine **list = g_new(Warren__WhoLine *, sessions->len);
    for (guint i = 0; i < sessions->len; i++) {
        const session_t *session = sessions->pdata[i];
        warren__who_line__init(&lines[i]);
        lines[i].name = session->name;
        lines[i].room = (char *)address_room_id(session->line.room);
        lines[i].address = session->peer;
        directory_shard_of(board->directory, session->line.room, &lines[i].shard);
        list[i] = &lines[i];
    }
    Warren__WhoReport who = WARREN__WHO_REPORT__INIT;
    who.players = list;
    who.n_players = sessions->len;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_WHO;
    reply.who = &who;
    roster_report(board, desk, ticket, &reply);
}

static void report_stats(switchboard_t *board, const char *desk, uint64_t ticket)
{
    Warren__GatewayStats own = WARREN__GATEWAY_STATS__INIT;
    own.gateway = board->address;
    own.connections = g_hash_table_size(board->sessions);
    own.players = (uint32_t)g_tree_nnodes(board->players);
    own.commands = board->commands;
    own.events = board->events;
    own.resends = board->resends;
    Warren__GatewayStats *gateways[] = {&own};
    Warren__Stats stats = WARREN__STATS__INIT;
    stats.gateways = gateways;
    stats.n_gateways = G_N_ELEMENTS(gateways);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_STATS;
    reply.stats = &stats;
    roster_report(board, desk, ticket, &reply);
}

/* Sessions that are still logging in are not on the roster, so this looks at them all. */
static void kick(switchboard_t *board, const char *desk, uint64_t ticket, const char *name)
{
    g_autofree char *player = player_id_of(name);
    g_autoptr(GPtrArray) kicked = g_ptr_array_new();
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, board->sessions);
    bool is_new = !is_repeat(&board->orders, ticket);
    for (session_t *session;
         is_new && g_hash_table_iter_next(&sessions, NULL, (void **)&session);) {
        if (!session->is_ending && g_strcmp0(session->player, player) == 0) {
            session_say_goodbye(session, WARREN__GOODBYE__REASON__KICKED);
            g_ptr_array_add(kicked, session);
        }
    }
    report_players(board, desk, ticket, kicked);
}

void roster_on_admin(switchboard_t *board, const char *desk, const Warren__AdminRequest *request)
{
    if (request->body_case == WARREN__ADMIN_REQUEST__BODY_WHO) {
        g_autoptr(GPtrArray) everyone = roster_list(board);
        report_players(board, desk, request->id, everyone);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_KICK) {
        kick(board, desk, request->id, request->kick);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_STATS) {
        report_stats(board, desk, request->id);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_WATCH) {
        watchers_answer(board, desk, request);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_SANCTION_BULLETIN) {
        bouncer_on_change(board, desk, request);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_ROLE) {
        if (!is_repeat(&board->orders, request->id)) {
            staff_on_appointment(board, request->role);
        }
        Warren__AdminReply done = WARREN__ADMIN_REPLY__INIT;
        roster_report(board, desk, request->id, &done);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_ANNOUNCE) {
        if (!is_repeat(&board->orders, request->id)) {
            announce(board, request->announce);
        }
        Warren__AdminReply done = WARREN__ADMIN_REPLY__INIT;
        roster_report(board, desk, request->id, &done);
    }
}
