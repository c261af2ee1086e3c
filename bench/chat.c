#include "bench/chat.h"

#include "bench/lobby.h"
#include "cli/load/histogram.h"
#include "cli/load/pacer.h"
#include "messages/errors.h"

#include <inttypes.h>
#include <string.h>

#define MARKER "sent-at="

enum {
    MARKER_BYTES = sizeof(MARKER) - 1,
    TIME_DIGITS = 16,
    PADDING_BYTES = CHAT_LINE_BYTES - MARKER_BYTES - TIME_DIGITS,
    STALL_S = 20,
};

/* Enough to tell whether two sets of lines are the same. */
typedef struct {
    uint64_t count;
    uint64_t sum_of_times;
} lines_t;

typedef struct {
    uint64_t said;
    lines_t heard;
} player_t;

typedef struct {
    int64_t time_us;
    int64_t server_cpu_ns;
    int64_t own_cpu_ns;
} clocks_t;

/* One call of chat_play. */
typedef struct {
    const chat_plan_t *plan;
    uint32_t players;
    int64_t events_due;
    int64_t measure_from_us;
    int64_t last_heard_us;
    clocks_t began; /* Zero while warming up. */
    histogram_t latency;
    histogram_t own_lateness;
} spell_t;

struct chat {
    const peer_t *peer;
    const venue_t *venue;
    lobby_t *lobby;
    player_t *players;
    lines_t *said_in_room;
    int64_t resident_before;
    spell_t *spell; /* NULL between spells. */
};

static clocks_t read_clocks(const chat_t *chat)
{
    return (clocks_t){g_get_monotonic_time(), process_cpu_ns(chat->venue->process),
                      process_own_cpu_ns()};
}

static void note_line(lines_t *lines, int64_t intended_us)
{
    lines->count++;
    lines->sum_of_times += (uint64_t)intended_us;
}

static void on_turn(void *context, const turn_t *turn)
{
    chat_t *chat = context;
    spell_t *spell = chat->spell;
    if (turn->intended_us >= spell->measure_from_us) {
        if (spell->began.time_us == 0) {
            spell->began = read_clocks(chat);
        }
        histogram_record(&spell->own_lateness, g_get_monotonic_time() - turn->intended_us);
    }
    char line[CHAT_LINE_BYTES + 1];
    g_snprintf(line, sizeof(line), MARKER "%0*" PRId64, PADDING_BYTES + TIME_DIGITS,
               turn->intended_us);
    note_line(&chat->said_in_room[turn->player / chat->venue->per_room], turn->intended_us);
    chat->peer->say(lobby_socket(chat->lobby, turn->player), ++chat->players[turn->player].said,
                    line);
}

static int64_t time_of(const uint8_t *line)
{
    uint64_t time_us = 0;
    for (size_t i = CHAT_LINE_BYTES - TIME_DIGITS; i < CHAT_LINE_BYTES; i++) {
        time_us = time_us * 10 + line[i] - '0';
    }
    return (int64_t)time_us;
}

static void time_line(spell_t *spell, int64_t intended_us)
{
    spell->events_due--;
    spell->last_heard_us = g_get_monotonic_time();
    if (intended_us >= spell->measure_from_us) {
        histogram_record(&spell->latency, spell->last_heard_us - intended_us);
        if (spell->plan->heard != NULL) {
            spell->plan->heard(spell->plan->context, intended_us, spell->last_heard_us);
        }
    }
}

/* NULL if no whole line is left. */
static const uint8_t *find_line(const uint8_t *from, const uint8_t *end)
{
    while (end - from >= CHAT_LINE_BYTES) {
        from = memchr(from, MARKER[0], (size_t)(end - from) - CHAT_LINE_BYTES + 1);
        if (from == NULL || memcmp(from, MARKER, MARKER_BYTES) == 0) {
            return from;
        }
        from++;
    }
    return NULL;
}

static void on_message(void *context, uint32_t player, const uint8_t *bytes, size_t size)
{
    chat_t *chat = context;
    const uint8_t *end = bytes + size;
    for (const uint8_t *line = find_line(bytes, end); line != NULL;
         line = find_line(line + CHAT_LINE_BYTES, end)) {
        int64_t intended_us = time_of(line);
        note_line(&chat->players[player].heard, intended_us);
        if (chat->spell != NULL) {
            time_line(chat->spell, intended_us);
        }
    }
}

static bool await_lines(chat_t *chat, int64_t end_us, GError **error)
{
    const spell_t *spell = chat->spell;
    const chat_plan_t *plan = spell->plan;
    while (spell->events_due > 0) {
        if (!lobby_serve(chat->lobby, plan->interrupted, error)) {
            return false;
        }
        if (plan->nap_us > 0) {
            g_usleep(plan->nap_us);
        }
        int64_t now_us = g_get_monotonic_time();
        if (plan->grace_ms > 0 && now_us > end_us + plan->grace_ms * G_TIME_SPAN_MILLISECOND) {
            return true;
        }
        if (now_us - spell->last_heard_us > STALL_S * G_TIME_SPAN_SECOND) {
            return FAIL(error, "nothing came for %d s, with %" PRId64 " events undelivered",
                        STALL_S, spell->events_due);
        }
    }
    return true;
}

static bool talk(chat_t *chat, spell_t *spell, GError **error)
{
    pacer_t *pacer = pacer_new(lobby_loop(chat->lobby), on_turn, chat, error);
    if (pacer == NULL) {
        return false;
    }
    const chat_plan_t *plan = spell->plan;
    int64_t now_us = g_get_monotonic_time();
    spell->last_heard_us = now_us;
    spell->measure_from_us = now_us + plan->warm_up_s * G_TIME_SPAN_SECOND;
    int64_t end_us = spell->measure_from_us + plan->measured_s * G_TIME_SPAN_SECOND;
    g_autoptr(schedule_t) schedule =
        schedule_new(spell->players, plan->lines_per_second, now_us, end_us - now_us);
    spell->events_due = (int64_t)schedule_turns_left(schedule) * chat->venue->per_room;
    chat->spell = spell;
    pacer_start(pacer, schedule);
    bool talked = await_lines(chat, end_us, error);
    pacer_close(pacer);
    chat->spell = NULL;
    return talked;
}

static chat_result_t measure(const chat_t *chat, const spell_t *spell)
{
    clocks_t now = read_clocks(chat);
    double elapsed_us = (double)(now.time_us - spell->began.time_us);
    double server_us = (double)(now.server_cpu_ns - spell->began.server_cpu_ns) / 1000;
    double own_us = (double)(now.own_cpu_ns - spell->began.own_cpu_ns) / 1000;
    int64_t growth = process_resident_bytes(chat->venue->process) - chat->resident_before;
    return (chat_result_t){
        .cpu_us_per_event = server_us / (double)MAX(spell->latency.count, 1),
        .kib_per_player = (double)growth / 1024 / spell->players,
        .p50_ms = histogram_percentile_ms(&spell->latency, 50),
        .p99_ms = histogram_percentile_ms(&spell->latency, 99),
        .events = spell->latency.count,
        .undelivered = (uint64_t)MAX(spell->events_due, 0),
        .server_cpu_percent = 100 * server_us / elapsed_us,
        .generator_cpu_percent = 100 * own_us / elapsed_us,
        .generator_late_p99_ms = histogram_percentile_ms(&spell->own_lateness, 99),
    };
}

static bool check_delivery(const chat_t *chat, uint32_t players, GError **error)
{
    for (uint32_t i = 0; i < players; i++) {
        const lines_t *heard = &chat->players[i].heard;
        const lines_t *said = &chat->said_in_room[i / chat->venue->per_room];
        if (heard->count != said->count || heard->sum_of_times != said->sum_of_times) {
            return FAIL(error, "player %u did not hear just what its room said", i);
        }
    }
    return true;
}

chat_t *chat_new(const peer_t *peer, venue_t *venue, GError **error)
{
    g_autoptr(chat_t) chat = g_new(chat_t, 1);
    *chat = (chat_t){.peer = peer,
                     .venue = venue,
                     .players = g_new0(player_t, venue->players),
                     .said_in_room = g_new0(lines_t, venue->players / venue->per_room),
                     .resident_before = process_resident_bytes(venue->process)};
    if (chat->resident_before == 0) {
        error_set(error, "cannot read the server's memory use from /proc");
        return NULL;
    }
    chat->lobby = lobby_new(peer, venue, on_message, chat, error);
    return chat->lobby != NULL ? g_steal_pointer(&chat) : NULL;
}

void chat_free(chat_t *chat)
{
    if (chat != NULL) {
        lobby_free(chat->lobby);
        g_free(chat->players);
        g_free(chat->said_in_room);
        g_free(chat);
    }
}

bool chat_seat(chat_t *chat, uint32_t players, const volatile sig_atomic_t *interrupted,
               GError **error)
{
    return lobby_seat(chat->lobby, players, interrupted, error);
}

bool chat_play(chat_t *chat, uint32_t players, const chat_plan_t *plan, chat_result_t *result,
               GError **error)
{
    spell_t spell = {.plan = plan, .players = players};
    if (!lobby_seat(chat->lobby, players, plan->interrupted, error) || !talk(chat, &spell, error)) {
        return false;
    }
    *result = measure(chat, &spell);
    return result->undelivered > 0 || check_delivery(chat, players, error);
}

bool chat_run(const peer_t *peer, venue_t *venue, const chat_plan_t *plan, chat_result_t *result,
              GError **error)
{
    g_autoptr(chat_t) chat = chat_new(peer, venue, error);
    return chat != NULL && chat_play(chat, venue->players, plan, result, error);
}
