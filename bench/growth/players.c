/* Many players, who chat or are silent. */
#include "bench/chat.h"
#include "bench/growth.h"
#include "bench/party.h"

enum {
    CHAT_S = 3,
    SILENCE_S = 30, /* In that time each player is probed by its room, and pinged. */
};

static bool start(const trial_t *trial, GError **error)
{
    trial->venue->per_room = CHAT_PER_ROOM;
    trial->venue->process = peer_warren.start(trial->venue, error);
    return trial->venue->process != NULL;
}

bool growth_of_players(const trial_t *trial, GError **error)
{
    const chat_plan_t plan = {.lines_per_second = 1,
                              .warm_up_s = 1,
                              .measured_s = CHAT_S,
                              .interrupted = trial->bench->interrupted};
    g_autoptr(chat_t) chat =
        start(trial, error) ? chat_new(&peer_warren, trial->venue, error) : NULL;
    int64_t began_us = g_get_monotonic_time();
    if (chat == NULL || !chat_seat(chat, trial->size, plan.interrupted, error)) {
        return false;
    }
    trial_add(trial, "log_in_ms",
              (double)(g_get_monotonic_time() - began_us) / G_TIME_SPAN_MILLISECOND);
    chat_result_t result;
    if (!chat_play(chat, trial->size, &plan, &result, error)) {
        return false;
    }
    trial_add(trial, "cpu_us_per_player", result.cpu_us_per_event * CHAT_PER_ROOM);
    trial_add(trial, "kib_per_player", result.kib_per_player);
    trial_add(trial, "p99_ms", result.p99_ms);
    return true;
}

bool growth_of_silence(const trial_t *trial, GError **error)
{
    venue_t *venue = trial->venue;
    if (!start(trial, error) || !peer_warren.book(venue, error)) {
        return false;
    }
    const party_plan_t plan = {.count = trial->size, .interrupted = trial->bench->interrupted};
    g_autoptr(party_t) party = party_new(venue, &plan, error);
    if (party == NULL || !party_log_in(party, error)) {
        return false;
    }
    return trial_add_idle_cpu(trial, party, SILENCE_S, error) && party_type(party, "look", error);
}
