#include "bench/chat.h"

#include "cli/load/histogram.h"
#include "cli/load/pacer.h"
#include "messages/errors.h"

#include <inttypes.h>
#include <string.h>

#define MARKER "sent-at="

enum {
    MARKER_BYTES = sizeof(MARKER) - 1,
    TIME_DIGITS = CHAT_LINE_BYTES - MARKER_BYTES,
    WATCH_EVERY_MS = 100,
    STALL_S = 20,
};

/* Enough to tell whether two sets of lines are the same. */
typedef struct {
    uint64_t count;
    uint64_t sum_of_times;
} lines_t;

typedef struct chat chat_t;

typedef struct {
    chat_t *chat;
    uint32_t number;
    websocket_t *socket;
    bool seated;
    uint64_t said;
    lines_t heard;
} player_t;

struct chat {
    const peer_t *peer;
    const venue_t *venue;
    const chat_plan_t *plan;
    chat_result_t *result;
    dialer_t *dialer;
    pacer_t *pacer; /* NULL once the round is over. */
    schedule_t *schedule;
    uv_timer_t watchdog;
    int64_t progressed_us;
    player_t *players;
    lines_t *said_in_room;
    uint32_t dialled;
    uint32_t seated;
    uint64_t events_due;
    int64_t measure_from_us;
    bool measuring;
    int64_t cpu_before_ns;
    int64_t resident_before;
    histogram_t latency;
    GError *failure;
};

static void end(chat_t *chat)
{
    g_clear_pointer(&chat->pacer, pacer_close);
    uv_close((uv_handle_t *)&chat->watchdog, NULL);
    for (uint32_t i = 0; i < chat->dialled; i++) {
        websocket_close(chat->players[i].socket);
    }
}

/* Measures before any socket closes, as that is not part of the work. */
static void finish(chat_t *chat)
{
    const venue_t *venue = chat->venue;
    int64_t cpu_ns = process_cpu_ns(venue->process) - chat->cpu_before_ns;
    int64_t growth = process_resident_bytes(venue->process) - chat->resident_before;
    *chat->result = (chat_result_t){
        .cpu_us_per_event = (double)cpu_ns / 1000 / (double)chat->latency.count,
        .kib_per_player = (double)growth / 1024 / venue->players,
        .p50_ms = histogram_percentile_ms(&chat->latency, 50),
        .p99_ms = histogram_percentile_ms(&chat->latency, 99),
    };
    for (uint32_t i = 0; i < venue->players && chat->failure == NULL; i++) {
        const lines_t *heard = &chat->players[i].heard;
        const lines_t *said = &chat->said_in_room[i / venue->per_room];
        if (heard->count != said->count || heard->sum_of_times != said->sum_of_times) {
            error_set(&chat->failure, "player %u did not hear just what its room said", i);
        }
    }
    end(chat);
}

static void note_line(lines_t *lines, int64_t intended_us)
{
    lines->count++;
    lines->sum_of_times += (uint64_t)intended_us;
}

static void on_turn(void *context, const turn_t *turn)
{
    chat_t *chat = context;
    if (!chat->measuring && turn->intended_us >= chat->measure_from_us) {
        chat->measuring = true;
        chat->cpu_before_ns = process_cpu_ns(chat->venue->process);
    }
    player_t *player = &chat->players[turn->player];
    char line[CHAT_LINE_BYTES + 1];
    g_snprintf(line, sizeof(line), MARKER "%0*" PRId64, (int)TIME_DIGITS, turn->intended_us);
    note_line(&chat->said_in_room[turn->player / chat->venue->per_room], turn->intended_us);
    chat->peer->say(player->socket, ++player->said, line);
}

static void hear(player_t *player, const uint8_t *marked_line)
{
    chat_t *chat = player->chat;
    char digits[TIME_DIGITS + 1] = "";
    memcpy(digits, marked_line + MARKER_BYTES, TIME_DIGITS);
    int64_t intended_us = g_ascii_strtoll(digits, NULL, 10);
    note_line(&player->heard, intended_us);
    chat->progressed_us = g_get_monotonic_time();
    if (intended_us >= chat->measure_from_us) {
        histogram_record(&chat->latency, chat->progressed_us - intended_us);
        if (chat->plan->heard != NULL) {
            chat->plan->heard(chat->plan->context, intended_us, chat->progressed_us);
        }
    }
    chat->events_due--;
}

static void start_talking(chat_t *chat)
{
    const venue_t *venue = chat->venue;
    int64_t now_us = g_get_monotonic_time();
    int64_t warm_up_us = (int64_t)chat->plan->warm_up_s * G_USEC_PER_SEC;
    int64_t measured_us = (int64_t)chat->plan->measured_s * G_USEC_PER_SEC;
    chat->measure_from_us = now_us + warm_up_us;
    chat->schedule = schedule_new(venue->players, chat->plan->lines_per_second, now_us,
                                  warm_up_us + measured_us);
    chat->events_due = schedule_turns_left(chat->schedule) * venue->per_room;
    pacer_start(chat->pacer, chat->schedule);
}

static void dial_more(chat_t *chat);

static void seat(player_t *player)
{
    chat_t *chat = player->chat;
    player->seated = true;
    chat->progressed_us = g_get_monotonic_time();
    if (++chat->seated == chat->venue->players) {
        start_talking(chat);
    } else {
        dial_more(chat);
    }
}

static void on_opened(void *context)
{
    player_t *player = context;
    const chat_t *chat = player->chat;
    if (chat->peer->greet != NULL) {
        chat->peer->greet(chat->venue, player->number, player->socket);
    } else {
        seat(player);
    }
}

static void read_greeting(player_t *player, const uint8_t *bytes, size_t size)
{
    chat_t *chat = player->chat;
    bool seated = false;
    if (!chat->peer->read_greeting(chat->venue, bytes, size, &seated, &chat->failure)) {
        end(chat);
    } else if (seated) {
        seat(player);
    }
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    player_t *player = context;
    if (!player->seated) {
        read_greeting(player, bytes, size);
        return;
    }
    const uint8_t *line =
        size >= CHAT_LINE_BYTES ? memmem(bytes, size, MARKER, MARKER_BYTES) : NULL;
    if (line != NULL && (size_t)(line - bytes) <= size - CHAT_LINE_BYTES) {
        hear(player, line);
        if (player->chat->events_due == 0) {
            finish(player->chat);
        }
    }
}

static void on_lost(void *context, const char *reason)
{
    player_t *player = context;
    error_set(&player->chat->failure, "player %u lost its link: %s", player->number, reason);
    end(player->chat);
}

static void dial_more(chat_t *chat)
{
    static const websocket_hooks_t hooks = {on_opened, on_message, on_lost};
    while (chat->dialled < MIN(chat->venue->players, chat->seated + WEBSOCKET_OPENING_MAX)) {
        player_t *player = &chat->players[chat->dialled];
        *player = (player_t){.chat = chat, .number = chat->dialled++};
        player->socket = websocket_open(chat->dialer, chat->peer->path(chat->venue, player->number),
                                        chat->peer->subprotocol, &hooks, player, &chat->failure);
        if (player->socket == NULL) {
            end(chat);
            return;
        }
    }
}

static void on_watchdog(uv_timer_t *timer)
{
    chat_t *chat = timer->data;
    if (*chat->plan->interrupted) {
        error_set(&chat->failure, "interrupted");
        end(chat);
    } else if (g_get_monotonic_time() - chat->progressed_us > STALL_S * G_TIME_SPAN_SECOND) {
        error_set(&chat->failure,
                  "nothing came for %d s, with %u players seated and %" PRIu64
                  " events undelivered",
                  STALL_S, chat->seated, chat->events_due);
        end(chat);
    }
}

static void play(chat_t *chat, uv_loop_t *loop)
{
    const venue_t *venue = chat->venue;
    chat->players = arena_alloc(venue->arena, venue->players * sizeof(player_t));
    chat->said_in_room =
        arena_alloc(venue->arena, venue->players / venue->per_room * sizeof(lines_t));
    chat->progressed_us = g_get_monotonic_time();
    uv_timer_init(loop, &chat->watchdog);
    chat->watchdog.data = chat;
    uv_update_time(loop);
    uv_timer_start(&chat->watchdog, on_watchdog, WATCH_EVERY_MS, WATCH_EVERY_MS);
    dial_more(chat);
    uv_run(loop, UV_RUN_DEFAULT);
    schedule_free(chat->schedule);
}

bool chat_run(const peer_t *peer, venue_t *venue, const chat_plan_t *plan, chat_result_t *result,
              GError **error)
{
    chat_t chat = {.peer = peer, .venue = venue, .plan = plan, .result = result};
    chat.resident_before = process_resident_bytes(venue->process);
    if (chat.resident_before == 0) {
        return FAIL(error, "cannot read the server's memory use from /proc");
    }
    if (peer->book != NULL && !peer->book(venue, error)) {
        return false;
    }
    uv_loop_t *loop = uv_default_loop();
    g_autoptr(dialer_t) dialer = dialer_new(loop, process_web_address(venue->process), error);
    chat.dialer = dialer;
    chat.pacer = dialer != NULL ? pacer_new(loop, on_turn, &chat, error) : NULL;
    if (chat.pacer == NULL) {
        return false;
    }
    play(&chat, loop);
    if (chat.failure != NULL) {
        g_propagate_error(error, chat.failure);
        return false;
    }
    return true;
}
