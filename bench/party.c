#include "bench/party.h"

#include "bench/lobby.h"
#include "cli/load/requests.h"
#include "messages/codec.h"
#include "messages/errors.h"

enum {
    PATIENCE_S = 20
};

struct party {
    const bench_t *bench;
    peer_t peer;
    venue_t venue;
    lobby_t *lobby;
    uint64_t typed;
    const Warren__Reply *reply; /* To the last line. */
};

static void on_message(void *context, G_GNUC_UNUSED uint32_t player, const uint8_t *bytes,
                       size_t size)
{
    party_t *party = context;
    if (party->typed == 0) {
        return;
    }
    const Warren__ServerMessage *message =
        codec_unpack(party->venue.arena, &warren__server_message__descriptor, bytes, size);
    if (message != NULL && message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        party->reply = message->reply;
    }
}

party_t *party_log_in(const bench_t *bench, const venue_t *venue, uint32_t first, uint32_t count,
                      GError **error)
{
    g_autoptr(party_t) party = g_new(party_t, 1);
    *party = (party_t){.bench = bench, .peer = peer_warren, .venue = *venue};
    party->peer.book = NULL;
    party->venue.players = count;
    party->venue.seats = (const Warren__BotLogin *)venue->seats + first;
    party->lobby = lobby_new(&party->peer, &party->venue, on_message, party, error);
    bool is_seated =
        party->lobby != NULL && lobby_seat(party->lobby, count, bench->interrupted, error);
    return is_seated ? g_steal_pointer(&party) : NULL;
}

void party_free(party_t *party)
{
    if (party != NULL) {
        lobby_free(party->lobby);
        g_free(party);
    }
}

bool party_type(party_t *party, const char *line, GError **error)
{
    int64_t give_up_at_us = g_get_monotonic_time() + PATIENCE_S * G_TIME_SPAN_SECOND;
    party->reply = NULL;
    request_line(lobby_socket(party->lobby, 0), ++party->typed, line);
    while (party->reply == NULL && g_get_monotonic_time() < give_up_at_us) {
        if (!lobby_serve(party->lobby, party->bench->interrupted, error)) {
            return false;
        }
    }
    return (party->reply != NULL && party->reply->code == WARREN__CODE__OK) ||
           FAIL(error, "'%s' was refused, or not answered", line);
}
