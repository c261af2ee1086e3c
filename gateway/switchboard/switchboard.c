#include "gateway/switchboard/internal.h"

#include <string.h>

enum {
    ROUND_EVERY_MS = 1000
};

static int compare_players(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    return strcmp(left, right);
}

switchboard_t *switchboard_new(const char *address, const directory_t *directory,
                               const Warren__Limits *limits, const switchboard_hooks_t *hooks)
{
    switchboard_t *board = g_new(switchboard_t, 1);
    *board = (switchboard_t){
        .address = g_strdup(address),
        .directory = directory,
        .limits = limits,
        .hooks = *hooks,
        .outgoing = postbag_new(),
        .sessions = g_hash_table_new(NULL, NULL),
        .players = g_tree_new_with_data(compare_players, NULL),
        .speakers = g_tree_new_full(compare_players, NULL, g_free, g_free),
        .head_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .alarms = g_sequence_new(NULL),
        .recipients = g_ptr_array_new(),
        .links = g_ptr_array_new(),
        .throttle = login_throttle_new(),
        .blocklist = blocklist_new(),
        .shard_health = health_new(),
    };
    board->images = images_new(board);
    return board;
}

void switchboard_free(switchboard_t *board)
{
    if (board == NULL) {
        return;
    }
    g_list_free_full(g_hash_table_get_values(board->sessions), (GDestroyNotify)session_close);
    g_hash_table_unref(board->sessions);
    g_tree_unref(board->players);
    g_tree_unref(board->speakers);
    g_hash_table_unref(board->head_counts);
    journal_clear(&board->journal);
    g_sequence_free(board->alarms);
    g_ptr_array_unref(board->recipients);
    g_ptr_array_unref(board->links);
    images_free(board->images);
    login_throttle_free(board->throttle);
    blocklist_free(board->blocklist);
    g_hash_table_unref(board->shard_health);
    postbag_free(board->outgoing);
    g_free(board->trouble);
    g_free(board->address);
    g_free(board);
}

void board_send(switchboard_t *board, const char *to, Warren__Envelope *envelope)
{
    envelope->to = (char *)to;
    envelope->from = board->address;
    const char *mailbox = directory_route(board->directory, to);
    if (mailbox != NULL) {
        postbag_add(board->outgoing, mailbox, envelope);
    }
}

void board_send_to_peers(switchboard_t *board, Warren__Envelope *envelope)
{
    g_autoptr(GPtrArray) gateways = directory_mailboxes(board->directory, MAILBOXES_GATEWAYS);
    for (guint i = 0; i < gateways->len; i++) {
        if (!g_str_equal(gateways->pdata[i], board->address)) {
            board_send(board, gateways->pdata[i], envelope);
        }
    }
}

void board_broadcast(switchboard_t *board, const GPtrArray *links, size_t elsewhere,
                     Warren__Event *event)
{
    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_EVENT;
    message.event = event;
    if (links->len > 0) {
        size_t audience = links->len + elsewhere;
        board->hooks.send(board->hooks.context, links->pdata, links->len, audience, &message);
    }
    board->events += links->len;
}

bool session_is_live(const session_t *session, uint64_t id)
{
    return session != NULL && session->id == id && !session->is_ending;
}

session_t *board_session(const switchboard_t *board, uint64_t id)
{
    session_t *session = g_hash_table_lookup(board->sessions, GSIZE_TO_POINTER(id));
    return session_is_live(session, id) ? session : NULL;
}

/* Shards that share this process are all the shards, and have only the desk of the first. */
GPtrArray *board_list_desks(const switchboard_t *board)
{
    GPtrArray *desks = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        if (directory_shard_life(board->directory, shard) == 0) {
            continue;
        }
        char *desk = address_of_desk(shard);
        g_ptr_array_add(desks, desk);
        if (directory_is_local(board->directory, desk)) {
            break;
        }
    }
    return desks;
}

/* 0 if the envelope is not for one session. */
static uint64_t addressee_of(const Warren__Envelope *envelope)
{
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_ANSWER:
        return envelope->answer->session;
    case WARREN__ENVELOPE__BODY_EVICT:
        return envelope->evict->session;
    case WARREN__ENVELOPE__BODY_NOT_HERE:
        return envelope->not_here;
    case WARREN__ENVELOPE__BODY_FOUND:
        return envelope->found->ticket;
    case WARREN__ENVELOPE__BODY_LOGIN_ANSWER:
        return envelope->login_answer->session;
    case WARREN__ENVELOPE__BODY_WHO_ANSWER:
        return envelope->who_answer->session;
    default:
        return 0;
    }
}

static void receive_for_session(session_t *session, const Warren__Envelope *envelope)
{
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_ANSWER:
        line_on_answer(session, envelope->answer->reply);
        break;
    case WARREN__ENVELOPE__BODY_EVICT:
        line_on_evict(session, envelope->evict->reason);
        break;
    case WARREN__ENVELOPE__BODY_NOT_HERE:
        line_on_not_here(session, envelope->from);
        break;
    case WARREN__ENVELOPE__BODY_FOUND:
        line_on_found(session, envelope->found);
        break;
    case WARREN__ENVELOPE__BODY_LOGIN_ANSWER:
        login_on_answer(session, envelope->login_answer);
        break;
    default:
        census_on_answer(session, envelope->from, envelope->who_answer);
    }
    session_wake_soon(session);
}

static void receive(void *self, const parcel_t *parcel, int64_t now_ms)
{
    switchboard_t *board = self;
    board->now_ms = now_ms;
    const Warren__Envelope *envelope = parcel->envelope;
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_DELIVERY:
        deliveries_receive(board, envelope->from, envelope->delivery);
        break;
    case WARREN__ENVELOPE__BODY_TELL:
        roster_on_tell(board, envelope->tell);
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
        roster_on_admin(board, envelope->from, envelope->admin_request);
        break;
    case WARREN__ENVELOPE__BODY_CHAT_LINE:
        chat_on_line(board, envelope->chat_line);
        break;
    case WARREN__ENVELOPE__BODY_HEAD_COUNT:
        head_count_note(board, envelope->from, envelope->head_count);
        break;
    case WARREN__ENVELOPE__BODY_WHO_QUERY:
        census_on_query(board, envelope->from, envelope->who_query);
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REPLY:
        if (g_str_has_prefix(envelope->from, ADDRESS_DESK)) {
            staff_on_reply(board, envelope->admin_reply);
        } else {
            health_on_report(board, envelope->from, envelope->admin_reply);
        }
        break;
    case WARREN__ENVELOPE__BODY_SANCTION_BULLETIN:
        bouncer_on_bulletin(board, envelope->sanction_bulletin);
        break;
    case WARREN__ENVELOPE__BODY_IMAGE:
        images_on_answer(board->images, envelope->from, envelope->image);
        break;
    default: {
        session_t *session = board_session(board, addressee_of(envelope));
        if (session != NULL) {
            receive_for_session(session, envelope);
        }
    }
    }
}

static void run_sessions(switchboard_t *board)
{
    for (guint left = board->runnable.length; left > 0; left--) {
        session_t *session = g_queue_pop_head_link(&board->runnable)->data;
        session->is_runnable = false;
        session_take_turn(session);
    }
}

static int64_t turn(void *self, int64_t now_ms)
{
    switchboard_t *board = self;
    board->now_ms = now_ms;
    health_follow_directory(board);
    if (now_ms >= board->round_at_ms) {
        board->round_at_ms = now_ms + ROUND_EVERY_MS;
        health_check(board);
        head_count_share(board);
        chat_tidy(board);
        bouncer_ask_for_news(board);
        journal_tidy(&board->journal, now_ms);
        login_throttle_tidy(board->throttle, now_ms);
    }
    for (session_t *due; (due = alarms_take_due(board->alarms, now_ms)) != NULL;) {
        session_wake_soon(due);
    }
    run_sessions(board);
    int64_t images_ms = images_wake(board->images);
    int64_t bouncer_ms = bouncer_turn(board);
    int64_t errands_ms = MIN(images_ms, bouncer_ms);
    int64_t alarm_ms = MIN(alarms_next_ms(board->alarms), errands_ms);
    return board->runnable.length > 0 ? now_ms : MIN(alarm_ms, board->round_at_ms);
}

station_t switchboard_station(switchboard_t *board)
{
    return (station_t){.self = board,
                       .mailbox = board->address,
                       .outgoing = board->outgoing,
                       .receive = receive,
                       .turn = turn};
}

void switchboard_skip_rounds(switchboard_t *board)
{
    board->round_at_ms = STATION_NO_DEADLINE;
}

void switchboard_shut_down(switchboard_t *board)
{
    g_autoptr(GList) sessions = g_hash_table_get_values(board->sessions);
    for (GList *link = sessions; link != NULL; link = link->next) {
        session_say_goodbye(link->data, WARREN__GOODBYE__REASON__SHUTDOWN);
    }
    run_sessions(board);
}
