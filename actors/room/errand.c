#include "actors/room/errand.h"

#include "actors/orders.h"
#include "actors/room/audience.h"

static const char *explain(Warren__Code code)
{
    switch (code) {
    case WARREN__CODE__OK:
        return NULL;
    case WARREN__CODE__FULL:
        return "That room is full.";
    case WARREN__CODE__BUSY:
        return "That room is too busy just now. Try again in a moment.";
    default:
        return "That room cannot be reached just now. Try again in a moment.";
    }
}

void errand_conclude(room_t *room, entity_t *player, const Warren__Errand *errand,
                     outcome_t outcome, step_t *step)
{
    const char *reason = outcome.reason != NULL ? outcome.reason : explain(outcome.code);
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.events = &outcome.snapshot;
    delivery.n_events = outcome.snapshot != NULL;

    Warren__Reply reply = WARREN__REPLY__INIT;
    if (errand != NULL && errand->has_request) {
        player_note_request(player, errand->request, outcome.code);
        reply.id = errand->request;
        reply.code = outcome.code;
        reply.message = (char *)reason;
        delivery.reply = &reply;
    }
    if (entity_is_awake(player) && (delivery.n_events > 0 || delivery.reply != NULL)) {
        audience_deliver(player, &delivery, step);
    }
    if (errand != NULL && errand->has_order && outcome.code == WARREN__CODE__OK) {
        Warren__PlayerState *state = player_edit(room, player);
        orders_add(&state->orders, &state->n_orders, errand->order);
    }
    if (errand != NULL && errand->desk != NULL) {
        step_report_text(step, errand->desk, errand->ticket, outcome.code, reason);
    }
}
