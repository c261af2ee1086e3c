/* Lines on world-wide channels. The speaker's gateway gets each from the room, and passes it to
 * every other gateway. Each remembers a speaker's last line, and shows only later ones. */
#include "gateway/switchboard/internal.h"
#include "messages/duration.h"
#include "messages/preferences.h"

enum {
    BURST_LINES = 5,
    MINUTE_MS = 60 * MS_PER_SECOND,
    SPEAKER_MEMORY_MS = 10 * MINUTE_MS, /* Longer than any pace, or any resend, takes. */
};

typedef struct {
    uint64_t series;
    uint64_t request;
    int64_t paced_until_us;
    int64_t forget_at_ms;
} speaker_t;

static speaker_t *speaker_of(switchboard_t *board, const char *player)
{
    speaker_t *speaker = g_tree_lookup(board->speakers, player);
    if (speaker == NULL) {
        speaker = g_new0(speaker_t, 1);
        g_tree_insert(board->speakers, g_strdup(player), speaker);
    }
    speaker->forget_at_ms = board->now_ms + SPEAKER_MEMORY_MS;
    return speaker;
}

static bool is_new(const speaker_t *speaker, const Warren__ChatLine *line)
{
    return line->series != speaker->series ? line->series > speaker->series
                                           : line->request > speaker->request;
}

/* Counts a line and returns 0, or returns how long the speaker must wait. */
static int64_t take_turn_ms(const switchboard_t *board, speaker_t *speaker)
{
    uint32_t per_minute = board->limits->chat_per_minute;
    if (per_minute == 0) {
        return 0;
    }
    int64_t burst_ms = (int64_t)BURST_LINES * MINUTE_MS / per_minute;
    return throttle_take(&speaker->paced_until_us, BURST_LINES, burst_ms, board->now_ms) -
           board->now_ms;
}

static void show(switchboard_t *board, speaker_t *speaker, const Warren__ChatLine *line)
{
    speaker->series = line->series;
    speaker->request = line->request;
    g_ptr_array_set_size(board->links, 0);
    for (GTreeNode *node = g_tree_node_first(board->players); node != NULL;
         node = g_tree_node_next(node)) {
        const session_t *listener = g_tree_node_value(node);
        if (preferences_has_joined(listener->preferences, line->chat->channel,
                                   line->joined_by_default)) {
            g_ptr_array_add(board->links, listener->link);
        }
    }
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_CHAT;
    event.chat = line->chat;
    board_broadcast(board, board->links, head_count_elsewhere(board), &event);
}

static void pass_on(switchboard_t *board, const Warren__ChatLine *line)
{
    Warren__ChatLine onward = *line;
    onward.has_session = false;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_CHAT_LINE;
    envelope.chat_line = &onward;
    board_send_to_peers(board, &envelope);
}

static void answer(session_t *session, Warren__Code code, const char *message)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.id = session->current->id;
    reply.code = code;
    reply.message = (char *)message;
    line_on_answer(session, &reply);
}

/* A repeat is passed on again, as the gateway that first had it may have died halfway. */
static void speak(session_t *session, const Warren__ChatLine *line)
{
    switchboard_t *board = session->board;
    speaker_t *speaker = speaker_of(board, session->player);
    if (is_new(speaker, line)) {
        int64_t wait_ms = take_turn_ms(board, speaker);
        if (wait_ms > 0) {
            g_autofree char *reason =
                g_strdup_printf("You are chatting too fast, so that line was not sent. Wait %d s.",
                                (int)duration_seconds_left(wait_ms));
            answer(session, WARREN__CODE__RATE_LIMITED, reason);
            return;
        }
        show(board, speaker, line);
    }
    pass_on(board, line);
    answer(session, WARREN__CODE__OK, NULL);
}

/* The line counts here too, so that changing gateways is no way round the limit. */
static void overhear(switchboard_t *board, const Warren__ChatLine *line)
{
    speaker_t *speaker = speaker_of(board, line->chat->player);
    if (is_new(speaker, line)) {
        take_turn_ms(board, speaker);
        show(board, speaker, line);
    }
}

void chat_on_line(switchboard_t *board, const Warren__ChatLine *line)
{
    if (!line->has_session) {
        overhear(board, line);
        return;
    }
    session_t *session = board_session(board, line->session);
    if (session_awaits(session, line->request)) {
        speak(session, line);
    }
}

void chat_tidy(switchboard_t *board)
{
    g_autoptr(GPtrArray) silent = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(board->speakers); node != NULL;
         node = g_tree_node_next(node)) {
        if (((speaker_t *)g_tree_node_value(node))->forget_at_ms <= board->now_ms) {
            g_ptr_array_add(silent, g_tree_node_key(node));
        }
    }
    for (guint i = 0; i < silent->len; i++) {
        g_tree_remove(board->speakers, silent->pdata[i]);
    }
}
