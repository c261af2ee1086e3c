/* The operator's orders about objects. */
#include "actors/estates/siting.h"
#include "actors/grid/layout.h"
#include "actors/objects/laying.h"
#include "actors/room/draft.h"
#include "actors/room/obey.h"
#include "actors/room/report.h"
#include "actors/room/story.h"

#include <string.h>

static const cause_t BY_THE_OPERATOR = {.kind = WARREN__LEDGER_ENTRY__CAUSE__GRANT};

/* The first tile, row by row, where it may stand on the bare floor. */
static const char *find_site(const room_t *room, const entity_t *object, Warren__Spot *spot,
                             step_t *step)
{
    const char *fault = siting_fault(room, object, NULL, step);
    for (spot->y = 0; fault == NULL && spot->y < room->ground->depth; spot->y++) {
        for (spot->x = 0; spot->x < room->ground->width; spot->x++) {
            int32_t ground = floor_height(room->ground, spot->x, spot->y);
            if (ground != FLOOR_NO_TILE && layout_things_at(room, tile_of(spot)).count == 0 &&
                object_resting_height(room, object, spot) == ground &&
                siting_fault(room, object, spot, step) == NULL) {
                return NULL;
            }
        }
    }
    return fault != NULL ? fault : "No bare tile will take it. Name one.";
}

static const char *choose_site(const room_t *room, const entity_t *object,
                               const Warren__Furnishing *order, Warren__Spot *spot, step_t *step)
{
    const char *fault = siting_face(object, order->facing != NULL ? order->facing : "north", spot);
    if (fault != NULL) {
        return fault;
    }
    if (!order->has_x || !order->has_y) {
        return find_site(room, object, spot, step);
    }
    tile_t tile = tile_bounded(order->x, order->y);
    spot->x = tile.x;
    spot->y = tile.y;
    return siting_fault(room, object, spot, step);
}

static const char *set_up(room_t *room, entity_t *object, const Warren__Furnishing *order,
                          step_t *step)
{
    Warren__Spot spot = WARREN__SPOT__INIT;
    bool has_spot = room->ground != NULL && !object->def->on_wall;
    if (!has_spot && order->has_x) {
        return room->ground == NULL ? "That room has no floor, so name no tile."
                                    : "That hangs on the wall, so name no tile.";
    }
    const char *fault = has_spot ? choose_site(room, object, order, &spot, step)
                                 : siting_fault(room, object, NULL, step);
    if (fault != NULL) {
        return fault;
    }
    if (has_spot) {
        RECORD_SET(&spot, z, object_resting_height(room, object, &spot));
    }
    object_set_up(room, object, has_spot ? &spot : NULL, step);
    story_t story = {.kind = "placed", .pattern = "An operator places $I.", .thing = object};
    story_tell(room, &story, step);
    return NULL;
}

void obey_place_object(room_t *room, directive_t directive, step_t *step)
{
    const Warren__Furnishing *order = directive.request->place_object;
    if (obey_answers_with_made(room, order->template_, directive, step)) {
        return;
    }
    const Warren__ItemDef *def = world_item(room->world, order->template_);
    if (def == NULL || room->def == NULL) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, OBEY_OTHER_FILES, step);
        return;
    }
    laying_complete(room, step);
    draft_t draft;
    draft_begin(&draft, room, step);
    entity_t *object = item_create(room, def, 1, NULL, BY_THE_OPERATOR, step);
    const char *fault = set_up(room, object, order, step);
    if (fault != NULL) {
        draft_drop(&draft);
        obey_answer(directive, WARREN__CODE__NOT_ALLOWED, fault, step);
        return;
    }
    draft_keep(&draft);
    obey_note_made(room, directive, object->record->id, step);
    obey_answers_with_made(room, order->template_, directive, step);
}

entity_t *obey_find_entity(room_t *room, const char *id, step_t *step)
{
    if (strpbrk(id, "#@") != NULL) {
        return room_entity(room, id);
    }
    laying_complete(room, step);
    return object_with_tag(room, id);
}

void obey_remove_object(room_t *room, directive_t directive, step_t *step)
{
    if (obey_answers_repeat(room, NULL, directive, step)) {
        return;
    }
    entity_t *object = obey_find_entity(room, directive.request->remove_object, step);
    if (object == NULL) {
        obey_answer(directive, WARREN__CODE__NOT_FOUND, OBEY_NO_LONGER_HERE, step);
    } else if (!object_is_placed(object)) {
        obey_answer(directive, WARREN__CODE__NOT_ALLOWED,
                    "That is not an object that has been placed.", step);
    } else {
        laying_withdraw(room, object, (cause_t){.kind = WARREN__LEDGER_ENTRY__CAUSE__JUNK}, step);
        obey_conclude(room, NULL, directive, step);
    }
}

void obey_list_objects(room_t *room, directive_t directive, step_t *step)
{
    const Warren__Survey *survey = directive.request->objects;
    if (survey->has_x && room->ground == NULL) {
        obey_answer(directive, WARREN__CODE__BAD_REQUEST, "That room has no floor.", step);
        return;
    }
    laying_complete(room, step);
    entity_list_t things =
        survey->has_x
            ? entity_list_copy(layout_things_at(room, tile_bounded(survey->x, survey->y)), step)
            : entity_list(&room->floor, step);
    entity_list_t objects = entity_list_filter(things, object_is_placed);
    Warren__ObjectList list = WARREN__OBJECT_LIST__INIT;
    list.room = room->id;
    list.count = (uint32_t)objects.count;
    list.objects = step_list(step, objects.count);
    report_append_lines(list.objects, &list.n_objects, objects, step);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_OBJECTS;
    reply.objects = &list;
    step_report(step, directive.desk, directive.request->id, &reply);
}
