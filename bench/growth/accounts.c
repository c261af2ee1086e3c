/* Many stored accounts, all of whom went to sleep in the start room, with what they carry. */
#include "bench/growth.h"
#include "bench/party.h"
#include "cli/load/histogram.h"
#include "messages/errors.h"
#include "messages/rules.pb-c.h"

static const char KIT[] = "items: [{id: lamp}]\n"
                          "rules: {players: {money: 10, carries: [{item: lamp}]}}";

enum {
    ENTITIES_PER_ACCOUNT = 3, /* The character, the lamp and the coins. */
    VISITS = 21,
    POLL_EVERY_MS = 500,
    POLLS_MAX = 120,
    LAZY_SAVE_MS = 2500, /* Or the restart would send the last letters again. */
};

/* A real world gains its accounts slowly enough for the dormitories to keep up. */
static bool await_dormitories(const venue_t *venue, admin_client_t *admin, GError **error)
{
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_ROOM;
    request.state_room = peer_warren_room(venue, 0);
    const Warren__RoomRules defaults = WARREN__ROOM_RULES__INIT;
    for (int polls = 0; polls < POLLS_MAX; polls++) {
        g_usleep(POLL_EVERY_MS * G_TIME_SPAN_MILLISECOND);
        g_autoptr(arena_t) arena = arena_new();
        const Warren__AdminReply *reply = admin_client_call(admin, &request, arena, error);
        if (reply == NULL) {
            return false;
        }
        if (reply->room->n_sleepers * ENTITIES_PER_ACCOUNT <= defaults.sleepers_kept) {
            g_usleep(LAZY_SAVE_MS * G_TIME_SPAN_MILLISECOND);
            return true;
        }
    }
    return FAIL(error, "the start room keeps too many sleepers");
}

static bool make_accounts(venue_t *venue, const char *world, GError **error)
{
    venue->process = peer_warren_serve(venue, world, error);
    g_autoptr(admin_client_t) admin =
        venue->process != NULL ? peer_warren_connect(venue, error) : NULL;
    return admin != NULL && peer_warren_enlist(venue, admin, error) &&
           await_dormitories(venue, admin, error);
}

static bool visit(const trial_t *trial, uint32_t player, histogram_t *logins, histogram_t *looks,
                  GError **error)
{
    const party_plan_t plan = {
        .first = player, .count = 1, .interrupted = trial->bench->interrupted};
    int64_t began_us = g_get_monotonic_time();
    g_autoptr(party_t) party = party_new(trial->venue, &plan, error);
    if (party == NULL || !party_log_in(party, error)) {
        return false;
    }
    int64_t logged_in_us = g_get_monotonic_time();
    if (!party_type(party, "look", error)) {
        return false;
    }
    histogram_record(looks, g_get_monotonic_time() - logged_in_us);
    histogram_record(logins, logged_in_us - began_us);
    return true;
}

static bool time_visits(const trial_t *trial, GError **error)
{
    histogram_t logins = {0};
    histogram_t looks = {0};
    for (uint32_t i = 0; i < VISITS; i++) {
        if (!visit(trial, i * (trial->size / VISITS), &logins, &looks, error)) {
            return false;
        }
    }
    trial_add(trial, "slowest_login_ms", histogram_percentile_ms(&logins, 100));
    trial_add(trial, "login_ms", histogram_percentile_ms(&logins, 50));
    trial_add(trial, "look_ms", histogram_percentile_ms(&looks, 50));
    return true;
}

bool growth_of_accounts(const trial_t *trial, GError **error)
{
    venue_t *venue = trial->venue;
    venue->templates = KIT;
    const char *world = peer_warren_write_world(venue, error);
    if (world == NULL || !make_accounts(venue, world, error) ||
        !trial_start(trial, world, "restart_ms", error) || !time_visits(trial, error)) {
        return false;
    }
    trial_add_memory(trial);
    return peer_warren_audit(venue, error);
}
