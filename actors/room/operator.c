#include "actors/room/operator.h"

#include "actors/orders.h"
#include "actors/room/report.h"
#include "actors/room/travel.h"

static void state_room(const room_t *room, const char *desk, uint64_t ticket, step_t *step)
{
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ROOM;
    reply.room = report_room(room, step);
    step_report(step, desk, ticket, &reply);
}

static void state_entity(const room_t *room, const char *desk, uint64_t ticket, const char *id,
                         step_t *step)
{
    const entity_t *entity = room_entity(room, id);
    if (entity == NULL) {
        step_report_text(step, desk, ticket, WARREN__CODE__NOT_FOUND, NULL);
        return;
    }
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ENTITY;
    reply.entity = report_entity(room, entity, step);
    step_report(step, desk, ticket, &reply);
}

static void teleport(room_t *room, const char *desk, uint64_t ticket, const Warren__Teleport *order,
                     uint64_t number, step_t *step)
{
    entity_t *player = room_player(room, order->player);
    const Warren__Errand *under_way = travel_errand(room, player);
    if (under_way != NULL && under_way->ticket == ticket && g_strcmp0(under_way->desk, desk) == 0) {
        return;
    }
    if (player == NULL || under_way != NULL) {
        step_report_text(step, desk, ticket, WARREN__CODE__NOT_FOUND, NULL);
        return;
    }
    if (orders_has(player_state(player)->orders, player_state(player)->n_orders, number)) {
        step_report_text(step, desk, ticket, WARREN__CODE__OK, NULL);
        return;
    }
    Warren__Errand errand = WARREN__ERRAND__INIT;
    errand.has_order = true;
    errand.order = number;
    errand.desk = (char *)desk;
    errand.has_ticket = true;
    errand.ticket = ticket;
    travel_teleport(room, player, order->room, &errand, step);
}

void operator_serve(room_t *room, const char *desk, const Warren__AdminRequest *request,
                    step_t *step)
{
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_STATE_ROOM:
        state_room(room, desk, request->id, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_STATE_ENTITY:
        state_entity(room, desk, request->id, request->state_entity, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_TELEPORT:
        teleport(room, desk, request->id, request->teleport, request->order, step);
        break;
    default:
        step_report_text(step, desk, request->id, WARREN__CODE__BAD_REQUEST,
                         "A room cannot do that.");
    }
}
