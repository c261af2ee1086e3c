#include "actors/room/view.h"

#include "actors/doors/door.h"
#include "actors/games/teams.h"
#include "actors/games/view_game.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/keepsakes/outfit.h"
#include "actors/objects/object.h"
#include "actors/objects/view_object.h"
#include "actors/room/direction.h"
#include "actors/room/items.h"
#include "actors/room/story.h"
#include "actors/room/view_vitals.h"
#include "content/room_numbers.h"

static void describe_item(Warren__Thing *thing, const entity_t *item, step_t *step)
{
    const Warren__ItemState *state = item_state(item);
    const Warren__ModifierDef *modifier = item_modifier(step->setting->world, item);
    thing->has_capacity = entity_is_container(item);
    thing->object = view_object(item, step);
    thing->modifier = modifier != NULL ? modifier->name : NULL;
    const char *claimant = entity_claimant(item, step->now_ms);
    thing->claimant = claimant != NULL ? arena_strdup(step->scratch, claimant) : NULL;
    thing->has_equipped = thing->equipped = state->has_slot;
    thing->has_slot = state->has_slot;
    thing->slot = state->slot;

    const Warren__ItemDef *def = item->def;
    if (def == NULL) {
        return;
    }
    thing->art = def->art;
    thing->capacity = def->capacity;
    thing->has_fixed = thing->fixed = def->fixed;
    thing->has_currency = thing->currency = def->currency;
    thing->on_floor = item->holder == NULL && modifier == NULL ? def->on_floor : NULL;
    if (def->has_slot && !state->has_slot) {
        RECORD_SET(thing, slot, def->slot);
    }
    if (def->has_durability && state->has_durability) {
        RECORD_SET(thing, durability, state->durability);
        RECORD_SET(thing, durability_max, item_durability_max(step->setting->world, item));
    }
}

static void describe_being(Warren__Thing *thing, const entity_t *being, step_t *step)
{
    thing->vitals = view_vitals(being, step);
    if (team_member(being) != NULL) {
        RECORD_SET(thing, team, team_member(being)->team);
    }
    if (being->creature != NULL) {
        thing->art = being->creature->art;
        thing->on_floor = being->creature->in_room;
        thing->has_shop = thing->shop = being->creature->shop != NULL;
    } else if (entity_is_player(being)) {
        thing->has_link_lost = thing->link_lost = player_state(being)->has_lingers_until_ms;
        thing->outfit = outfit_view(player_state(being)->outfit, step);
    }
}

Warren__Thing *view_thing(const entity_t *entity, step_t *step)
{
    const Warren__Entity *record = entity->record;
    Warren__Thing *thing = step_new(step, &warren__thing__descriptor);
    thing->id = record->id;
    thing->kind = record->kind;
    thing->name = story_name(entity, step);
    thing->template_ = record->template_;
    thing->has_quantity = record->quantity != 1;
    thing->quantity = record->quantity;
    thing->holder = entity->holder != NULL ? entity->holder->record->id : NULL;
    if (entity_spot(entity) != NULL) {
        thing->at = step_new(step, &warren__spot__descriptor);
        *thing->at = *entity_spot(entity);
        thing->at->base.n_unknown_fields = 0;
    }
    if (entity_is_item(entity)) {
        describe_item(thing, entity, step);
    } else {
        describe_being(thing, entity, step);
    }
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

Warren__ExitView *view_exit(const room_t *room, const Warren__ExitDef *exit, step_t *step)
{
    Warren__ExitView *view = step_new(step, &warren__exit_view__descriptor);
    view->direction = (char *)direction_name(exit->direction);
    view->to = exit->to;
    if (exit->to != NULL) {
        RECORD_SET(view, number, world_room_number(room->world, exit->to));
    }
    if (exit->door != NULL) {
        RECORD_SET(view, door, door_status(room, exit));
    }
    return view;
}

static void add_exits(Warren__RoomView *view, const room_t *room, step_t *step)
{
    const Warren__RoomDef *def = room->def;
    view->exits = step_list(step, def->n_exits);
    for (size_t i = 0; i < def->n_exits; i++) {
        if (def->exits[i]->to != NULL) {
            view->exits[view->n_exits++] = view_exit(room, def->exits[i], step);
        }
    }
}

static void add_things(Warren__RoomView *view, const GQueue *queue, step_t *step)
{
    for (GList *link = queue->head; link != NULL; link = link->next) {
        view->things[view->n_things++] = view_thing(link->data, step);
    }
}

static Warren__FloorView *view_floor(const room_t *room, step_t *step)
{
    Warren__FloorView *view = step_new(step, &warren__floor_view__descriptor);
    view->rows = room->ground->rows;
    view->n_rows = (size_t)room->ground->depth;
    view->entry = step_new(step, &warren__spot__descriptor);
    *view->entry = room_entry(room);
    return view;
}

static void add_bearings(Warren__RoomView *view, const room_t *room)
{
    const Warren__Estate *estate = room->state->estate;
    uint32_t number = estate != NULL ? ROOM_NUMBERS_BUILT_FROM + (uint32_t)estate->number
                                     : world_room_number(room->world, room->id);
    RECORD_SET(view, number, number);
    view->environment = room->def->environment;
    const Warren__ZoneDef *zone = world_zone(room->world, room->def->zone);
    if (zone != NULL) {
        view->zone_name = zone->name;
        view->environment = view->environment != NULL ? view->environment : zone->environment;
    }
}

Warren__RoomView *view_of_room(const room_t *room, step_t *step)
{
    Warren__RoomView *view = step_new(step, &warren__room_view__descriptor);
    view->id = room->id;
    view->name = room->def->name;
    view->zone = room->def->zone;
    view->description = room->def->description;
    view->art = room->def->art;
    view->floor = room->ground != NULL ? view_floor(room, step) : NULL;
    view->game = view_game(room, step);
    view->colour = toner_background(room, step);
    add_bearings(view, room);
    add_exits(view, room, step);
    view->things = step_list(step, room->awake.length + room->lingering.length +
                                       room->creatures.length + room->floor.length);
    add_things(view, &room->awake, step);
    add_things(view, &room->lingering, step);
    add_things(view, &room->creatures, step);
    add_things(view, &room->floor, step);
    return view;
}

Warren__Inventory *view_inventory(const entity_t *player, step_t *step)
{
    entity_list_t carried = object_unsealed(entity_forest(&player->contents, step));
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

Warren__Event *view_passage(const entity_t *player, const passage_t *way, bool is_arrival,
                            step_t *step)
{
    Warren__Passage *passage = step_new(step, &warren__passage__descriptor);
    passage->player = player->record->id;
    passage->name = player->record->name;
    passage->way = way->way;
    passage->direction = way->exit != NULL ? (char *)direction_name(way->exit->direction) : NULL;
    if (!is_arrival) {
        Warren__Event *event = new_event(WARREN__EVENT__BODY_LEFT, step);
        event->left = passage;
        return event;
    }
    passage->thing = view_thing(player, step);
    Warren__Event *event = new_event(WARREN__EVENT__BODY_ARRIVED, step);
    event->arrived = passage;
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
