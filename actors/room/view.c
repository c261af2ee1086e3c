#include "actors/room/view.h"

#include "actors/room/direction.h"
#include "messages/address.h"

Warren__Thing *view_thing(const entity_t *entity, step_t *step)
{
    const Warren__Entity *record = entity->record;
    Warren__Thing *thing = step_new(step, &warren__thing__descriptor);
    thing->id = arena_strdup(step->scratch, record->id);
    thing->kind = record->kind;
    thing->has_quantity = record->quantity != 1;
    thing->quantity = record->quantity;
    thing->has_capacity = entity_is_container(entity);
    if (entity->holder != NULL) {
        thing->holder = arena_strdup(step->scratch, entity->holder->record->id);
    }

    const Warren__ItemDef *def = entity->def;
    if (def == NULL) {
        thing->name = arena_strdup(step->scratch, record->name);
        if (record->template_ != NULL) {
            thing->template_ = arena_strdup(step->scratch, record->template_);
        }
        return thing;
    }
    thing->name = def->name;
    thing->template_ = def->id;
    thing->capacity = def->capacity;
    thing->has_fixed = def->fixed;
    thing->fixed = def->fixed;
    thing->on_floor = entity->holder == NULL ? def->on_floor : NULL;
    return thing;
}

Warren__Thing **view_things(entity_list_t list, step_t *step)
{
    Warren__Thing **things = step_list(step, list.count);
    for (size_t i = 0; i < list.count; i++) {
        things[i] = view_thing(list.entities[i], step);
    }
    return things;
}

static void add_exits(Warren__RoomView *view, const Warren__RoomDef *def, step_t *step)
{
    view->exits = step_list(step, def->n_exits);
    for (size_t i = 0; i < def->n_exits; i++) {
        if (def->exits[i]->to != NULL) {
            Warren__ExitView *exit = step_new(step, &warren__exit_view__descriptor);
            exit->direction = (char *)direction_name(def->exits[i]->direction);
            exit->to = def->exits[i]->to;
            view->exits[view->n_exits++] = exit;
        }
    }
}

static void add_things(Warren__RoomView *view, const GQueue *queue, step_t *step)
{
    for (GList *link = queue->head; link != NULL; link = link->next) {
        view->things[view->n_things++] = view_thing(link->data, step);
    }
}

Warren__RoomView *view_of_room(const room_t *room, step_t *step)
{
    Warren__RoomView *view = step_new(step, &warren__room_view__descriptor);
    view->id = room->id;
    view->name = room->def->name;
    view->zone = room->def->zone;
    view->description = room->def->description;
    add_exits(view, room->def, step);
    view->things = step_list(step, room->awake.length + room->floor.length);
    add_things(view, &room->awake, step);
    add_things(view, &room->floor, step);
    return view;
}

Warren__Inventory *view_inventory(const entity_t *player, step_t *step)
{
    entity_list_t carried = entity_forest(&player->contents, step);
    Warren__Inventory *inventory = step_new(step, &warren__inventory__descriptor);
    inventory->things = view_things(carried, step);
    inventory->n_things = carried.count;
    return inventory;
}

static Warren__Event *new_event(Warren__Event__BodyCase body_case, step_t *step)
{
    Warren__Event *event = step_new(step, &warren__event__descriptor);
    event->body_case = body_case;
    return event;
}

Warren__Event *view_snapshot(const room_t *room, const entity_t *player, step_t *step)
{
    Warren__Event *event = new_event(WARREN__EVENT__BODY_SNAPSHOT, step);
    event->snapshot = step_new(step, &warren__snapshot__descriptor);
    event->snapshot->room = view_of_room(room, step);
    event->snapshot->inventory = view_inventory(player, step);
    return event;
}

static Warren__Passage *view_passage(const entity_t *player, Warren__Passage__Way way,
                                     const char *direction, step_t *step)
{
    Warren__Passage *passage = step_new(step, &warren__passage__descriptor);
    passage->player = player->record->id;
    passage->name = player->record->name;
    passage->way = way;
    passage->direction = (char *)direction;
    return passage;
}

static const char *direction_towards(const room_t *room, const char *address)
{
    const char *room_id = address == NULL ? NULL : address_room_id(address);
    for (size_t i = 0; room_id != NULL && i < room->def->n_exits; i++) {
        if (g_strcmp0(room->def->exits[i]->to, room_id) == 0) {
            return direction_name(room->def->exits[i]->direction);
        }
    }
    return NULL;
}

Warren__Event *view_arrived(const room_t *room, const entity_t *player, Warren__Passage__Way way,
                            const char *other_room, step_t *step)
{
    bool is_walking = way == WARREN__PASSAGE__WAY__WALK;
    Warren__Event *event = new_event(WARREN__EVENT__BODY_ARRIVED, step);
    event->arrived =
        view_passage(player, way, is_walking ? direction_towards(room, other_room) : NULL, step);
    return event;
}

Warren__Event *view_left(const entity_t *player, Warren__Passage__Way way, const char *direction,
                         step_t *step)
{
    Warren__Event *event = new_event(WARREN__EVENT__BODY_LEFT, step);
    event->left = view_passage(player, way, direction, step);
    return event;
}

Warren__Event *view_notice(const char *text, step_t *step)
{
    Warren__Event *event = new_event(WARREN__EVENT__BODY_NOTICE, step);
    event->notice = (char *)text;
    return event;
}

Warren__Event *view_item_change(Warren__ItemChange__Cause cause, step_t *step)
{
    Warren__Event *event = new_event(WARREN__EVENT__BODY_ITEM, step);
    event->item = step_new(step, &warren__item_change__descriptor);
    event->item->cause = cause;
    return event;
}
