#include "bench/party.h"

#include "bench/lobby.h"
#include "cli/load/requests.h"
#include "messages/codec.h"
#include "messages/errors.h"

enum {
    PATIENCE_S = 20
};

struct party {
    party_plan_t plan;
    venue_t venue;
    lobby_t *lobby;
    arena_t *scratch;
    uint64_t typed;
    uint64_t answered;
    Warren__Code code; /* Of the last reply. */
    GError *failure;
};

static void on_message(void *context, uint32_t player, const uint8_t *bytes, size_t size)
{
    party_t *party = context;
    if (party->failure != NULL) {
        return;
    }
    arena_reset(party->scratch);
    const Warren__ServerMessage *message =
        codec_unpack(party->scratch, &warren__server_message__descriptor, bytes, size);
    if (message == NULL) {
        error_set(&party->failure, "a message could not be decoded");
        return;
    }
    if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        party->answered = message->reply->id;
        party->code = message->reply->code;
    }
    if (party->plan.hook != NULL) {
        party->plan.hook(party->plan.context, player, message, &party->failure);
    }
}

party_t *party_new(const venue_t *venue, const party_plan_t *plan, GError **error)
{
    g_assert(venue->seats != NULL);
    g_autoptr(party_t) party = g_new(party_t, 1);
    *party = (party_t){.plan = *plan, .venue = *venue, .scratch = arena_new()};
    party->venue.players = plan->count;
    party->venue.seats = (const Warren__BotLogin *)venue->seats + plan->first;
    party->lobby = lobby_new(&peer_warren, &party->venue, on_message, party, error);
    return party->lobby != NULL ? g_steal_pointer(&party) : NULL;
}

void party_free(party_t *party)
{
    if (party != NULL) {
        lobby_free(party->lobby);
        arena_free(party->scratch);
        g_clear_error(&party->failure);
        g_free(party);
    }
}

static bool is_well(const party_t *party, GError **error)
{
    return party->failure == NULL || FAIL(error, "%s", party->failure->message);
}

bool party_log_in(party_t *party, GError **error)
{
    return lobby_seat(party->lobby, party->plan.count, party->plan.interrupted, error) &&
           is_well(party, error);
}

bool party_serve(party_t *party, GError **error)
{
    return lobby_serve(party->lobby, party->plan.interrupted, error) && is_well(party, error);
}

websocket_t *party_socket(const party_t *party, uint32_t player)
{
    return lobby_socket(party->lobby, player);
}

bool party_type(party_t *party, const char *line, GError **error)
{
    int64_t give_up_at_us = g_get_monotonic_time() + PATIENCE_S * G_TIME_SPAN_SECOND;
    request_line(party_socket(party, 0), ++party->typed, line);
    while (party->answered != party->typed && g_get_monotonic_time() < give_up_at_us) {
        if (!party_serve(party, error)) {
            return false;
        }
    }
    return (party->answered == party->typed && party->code == WARREN__CODE__OK) ||
           FAIL(error, "'%s' was refused, or not answered", line);
}
