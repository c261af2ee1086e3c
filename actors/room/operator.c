#include "actors/room/operator.h"

#include "actors/orders.h"
#include "actors/room/entity.h"
#include "actors/room/travel.h"
#include "actors/room/window.h"

/* The last moment of the year 9999. A reset after it is one that never comes. */
#define DATE_MAX_MS INT64_C(253402300799999)

static char *holder_id(const entity_t *entity)
{
    return entity->holder != NULL ? entity->holder->record->id : NULL;
}

static void append_lines(Warren__EntityLine **lines, size_t *count, entity_list_t list,
                         step_t *step)
{
    for (size_t i = 0; i < list.count; i++) {
        const entity_t *entity = list.entities[i];
        Warren__EntityLine *line = step_new(step, &warren__entity_line__descriptor);
        line->id = entity->record->id;
        line->kind = entity->record->kind;
        line->name = entity_name(entity);
        line->template_ = entity->record->template_;
        line->quantity = entity->record->quantity;
        line->holder = holder_id(entity);
        lines[(*count)++] = line;
    }
}

static void report_room(room_t *room, const char *desk, uint64_t ticket, step_t *step)
{
    Warren__RoomReport report = WARREN__ROOM_REPORT__INIT;
    report.id = room->id;
    report.name = room->def != NULL ? room->def->name : NULL;
    report.zone = room->def != NULL ? room->def->zone : NULL;
    report.shard = step->setting->shard;
    report.seed = window_seed(room, step);
    report.has_created_at_ms = report.has_last_reset_at_ms = room->state->has_seed;
    report.created_at_ms = room->state->created_at_ms;
    report.last_reset_at_ms = room->state->last_reset_at_ms;
    report.next_reset_at_ms = window_ends_at_ms(room);
    report.has_next_reset_at_ms = room->state->has_seed && report.next_reset_at_ms <= DATE_MAX_MS;
    report.entities = step_list(step, g_hash_table_size(room->entities));
    append_lines(report.entities, &report.n_entities, entity_beings(room, step), step);
    append_lines(report.entities, &report.n_entities, entity_list(&room->floor, step), step);
    report.sleepers = step_list(step, room->asleep.length);
    append_lines(report.sleepers, &report.n_sleepers, entity_list(&room->asleep, step), step);

    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ROOM;
    reply.room = &report;
    step_report(step, desk, ticket, &reply);
}

static void describe_player(Warren__EntityReport *report, const entity_t *player)
{
    const Warren__PlayerState *state = player_state(player);
    report->has_online = true;
    report->online = entity_is_awake(player);
    report->has_login = true;
    report->login = state->login;
    report->has_hops = true;
    report->hops = state->hops;
    report->has_last_request = true;
    report->last_request = state->last_request;
}

static void report_entity(room_t *room, const char *desk, uint64_t ticket, const char *id,
                          step_t *step)
{
    const entity_t *entity = room_entity(room, id);
    if (entity == NULL) {
        step_report_text(step, desk, ticket, WARREN__CODE__NOT_FOUND, NULL);
        return;
    }
    Warren__EntityReport report = WARREN__ENTITY_REPORT__INIT;
    report.id = entity->record->id;
    report.kind = entity->record->kind;
    report.name = entity_name(entity);
    report.template_ = entity->record->template_;
    report.quantity = entity->record->quantity;
    report.holder = holder_id(entity);
    report.room = room->id;
    report.shard = step->setting->shard;
    if (entity_is_player(entity)) {
        describe_player(&report, entity);
    }
    report.contents = step_list(step, entity->nested);
    append_lines(report.contents, &report.n_contents, entity_forest(&entity->contents, step), step);

    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ENTITY;
    reply.entity = &report;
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
        report_room(room, desk, request->id, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_STATE_ENTITY:
        report_entity(room, desk, request->id, request->state_entity, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_TELEPORT:
        teleport(room, desk, request->id, request->teleport, request->order, step);
        break;
    default:
        step_report_text(step, desk, request->id, WARREN__CODE__BAD_REQUEST,
                         "A room cannot do that.");
    }
}
