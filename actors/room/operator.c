#include "actors/room/operator.h"

#include "actors/objects/laying.h"
#include "actors/room/obey.h"
#include "actors/room/report.h"

static void state_room(room_t *room, const char *desk, uint64_t ticket, step_t *step)
{
    laying_complete(room, step);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ROOM;
    reply.room = report_room(room, step);
    step_report(step, desk, ticket, &reply);
}

static void state_entity(room_t *room, const char *desk, uint64_t ticket, const char *id,
                         step_t *step)
{
    const entity_t *entity = obey_find_entity(room, id, step);
    if (entity == NULL) {
        step_report_text(step, desk, ticket, WARREN__CODE__NOT_FOUND, OBEY_NO_LONGER_HERE);
        return;
    }
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ENTITY;
    reply.entity = report_entity(room, entity, step);
    step_report(step, desk, ticket, &reply);
}

void operator_serve(room_t *room, const char *desk, const Warren__AdminRequest *request,
                    step_t *step)
{
    directive_t directive = {.desk = desk, .request = request};
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_STATE_ROOM:
        state_room(room, desk, request->id, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_STATE_ENTITY:
        state_entity(room, desk, request->id, request->state_entity, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_TELEPORT:
        obey_teleport(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_SPAWN_NOW:
        obey_spawn_now(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_RESET_ROOM:
        obey_reset_room(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_GIVE:
        obey_give(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_FLAG_ROOM:
        obey_flag_room(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_RIGHTS:
        obey_rights(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_SET_VARIABLE:
        obey_set_variable(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_PLACE_OBJECT:
        obey_place_object(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_REMOVE_OBJECT:
        obey_remove_object(room, directive, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_OBJECTS:
        obey_list_objects(room, directive, step);
        break;
    default:
        step_report_text(step, desk, request->id, WARREN__CODE__BAD_REQUEST,
                         "A room cannot do that.");
    }
}
