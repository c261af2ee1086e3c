/* A stage's network and clock. */
#include "cli/test/backstage.h"
#include "messages/codec.h"
#include "messages/record.h"

#include <string.h>

enum {
    ADMIN_WAIT_MS = 30000,
};

static void complain_of(const stage_t *stage, const char *problem, const char *mailbox)
{
    g_autofree char *text = g_strdup_printf("%s %s", problem, mailbox);
    stage->plan.complain(text);
}

flight_t *stage_flight_new(seat_t *seat, GBytes *envelope)
{
    flight_t *flight = g_new(flight_t, 1);
    *flight = (flight_t){seat, envelope};
    return flight;
}

void stage_flight_free(void *flight)
{
    g_bytes_unref(((flight_t *)flight)->envelope);
    g_free(flight);
}

static seat_t *seat_at(const stage_t *stage, size_t index)
{
    return stage->seats->pdata[index];
}

seat_t *stage_seat_of(const stage_t *stage, const char *mailbox)
{
    for (size_t i = 0; i < stage->seats->len; i++) {
        if (strcmp(seat_at(stage, i)->station.mailbox, mailbox) == 0) {
            return seat_at(stage, i);
        }
    }
    return NULL;
}

static void send_batch(void *context, const char *mailbox, const uint8_t *bytes, size_t size)
{
    stage_t *stage = context;
    seat_t *seat = stage_seat_of(stage, mailbox);
    if (seat == NULL) {
        if (!stage->allows_strays) {
            complain_of(stage, "nobody has the mailbox", mailbox);
        }
        return;
    }
    g_autoptr(arena_t) arena = arena_new();
    const Warren__Batch *batch = codec_unpack(arena, &warren__batch__descriptor, bytes, size);
    if (batch == NULL) {
        complain_of(stage, "an unreadable batch was sent to", mailbox);
        return;
    }
    for (size_t i = 0; i < batch->n_envelopes; i++) {
        const ProtobufCBinaryData *packed = &batch->envelopes[i];
        flight_t *flight = stage_flight_new(seat, g_bytes_new(packed->data, packed->len));
        if (stage->intercept != NULL) {
            stage->intercept(stage, flight);
        } else {
            g_queue_push_tail(&stage->flights, flight);
        }
    }
}

static void deliver(stage_t *stage, flight_t *flight)
{
    g_autoptr(arena_t) arena = arena_new();
    seat_t *seat = flight->seat;
    parcel_t parcel = {0};
    parcel.bytes = g_bytes_get_data(flight->envelope, &parcel.size);
    parcel.envelope = codec_unpack(arena, &warren__envelope__descriptor, parcel.bytes, parcel.size);
    if (parcel.envelope != NULL) {
        station_hand(&seat->station, &parcel, stage->now_ms);
        seat->turn_at_ms = stage->now_ms;
    } else {
        complain_of(stage, "an unreadable envelope was sent to", seat->station.mailbox);
    }
    stage_flight_free(flight);
}

static seat_t *soonest_seat(const stage_t *stage)
{
    seat_t *soonest = seat_at(stage, 0);
    for (size_t i = 1; i < stage->seats->len; i++) {
        if (seat_at(stage, i)->turn_at_ms < soonest->turn_at_ms) {
            soonest = seat_at(stage, i);
        }
    }
    return soonest;
}

bool stage_step(stage_t *stage)
{
    seat_t *seat = soonest_seat(stage);
    if (stage->flights.length > 0) {
        deliver(stage, g_queue_pop_head(&stage->flights));
    } else if (stage->hashed.length > 0) {
        hashed_t *hashed = g_queue_pop_head(&stage->hashed);
        switchboard_password_done(hashed->board, hashed->ticket, hashed->hash, false,
                                  stage->now_ms);
        stage_hashed_free(hashed);
        stage_poke_gateways(stage);
    } else if (seat->turn_at_ms <= stage->now_ms) {
        seat->turn_at_ms = seat->station.turn(seat->station.self, stage->now_ms);
        postbag_flush(seat->station.outgoing, send_batch, stage);
    } else {
        return false;
    }
    return true;
}

void stage_settle(stage_t *stage)
{
    for (int steps = 1; !stage->is_spinning && stage_step(stage); steps++) {
        if (steps == stage->plan.steps_to_settle_max) {
            stage->is_spinning = true;
            stage->plan.complain("the world never comes to rest, though no time passes; do rooms "
                                 "answer each other's mail or signals without end?");
        }
    }
}

void stage_move_on(stage_t *stage, int64_t until_ms)
{
    int64_t due_ms = stage->is_spinning ? until_ms : soonest_seat(stage)->turn_at_ms;
    stage->now_ms = MAX(stage->now_ms, MIN(due_ms, until_ms));
    stage_settle(stage);
}

void stage_advance(stage_t *stage, int64_t ms)
{
    int64_t until_ms = stage->now_ms + ms;
    stage_settle(stage);
    while (stage->now_ms < until_ms) {
        stage_move_on(stage, until_ms);
    }
}

int64_t stage_now_ms(const stage_t *stage)
{
    return stage->now_ms;
}

void stage_poke_gateways(stage_t *stage)
{
    for (size_t i = 0; i < STAGE_GATEWAYS; i++) {
        seat_at(stage, i)->turn_at_ms = stage->now_ms;
    }
}

static void take_admin_reply(void *self, const parcel_t *parcel, G_GNUC_UNUSED int64_t now_ms)
{
    stage_t *stage = self;
    if (stage->allows_strays) {
        return;
    }
    if (stage->admin_reply != NULL) {
        stage->plan.complain("the desk replied twice");
        return;
    }
    stage->admin_reply = record_copy(&parcel->envelope->admin_reply->base);
}

static int64_t rest(G_GNUC_UNUSED void *self, G_GNUC_UNUSED int64_t now_ms)
{
    return STATION_NO_DEADLINE;
}

station_t stage_operator(stage_t *stage)
{
    return (station_t){.self = stage,
                       .mailbox = STAGE_OPERATOR,
                       .outgoing = stage->operator_bag,
                       .receive = take_admin_reply,
                       .turn = rest};
}

void stage_post(stage_t *stage, const char *mailbox, const Warren__Envelope *envelope)
{
    postbag_add(stage->operator_bag, mailbox, envelope);
    postbag_flush(stage->operator_bag, send_batch, stage);
}

void stage_begin_request(stage_t *stage, Warren__AdminRequest *request)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = STAGE_DESK;
    envelope.from = STAGE_OPERATOR;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = request;
    stage_post(stage, envelope.to, &envelope);
}

Warren__AdminReply *stage_await_reply(stage_t *stage)
{
    int64_t until_ms = stage->now_ms + ADMIN_WAIT_MS;
    stage_settle(stage);
    while (stage->admin_reply == NULL && stage->now_ms < until_ms) {
        stage_move_on(stage, until_ms);
    }
    return g_steal_pointer(&stage->admin_reply);
}
