#include "actors/objects/object.h"

#include "actors/grid/column.h"
#include "actors/grid/motion.h"
#include "actors/objects/behavior.h"
#include "content/behaviors.h"

const Warren__ObjectState *object_state(const entity_t *item)
{
    static const Warren__ObjectState untouched = WARREN__OBJECT_STATE__INIT;
    return item->record->state->object != NULL ? item->record->state->object : &untouched;
}

Warren__ObjectState *object_edit(room_t *room, entity_t *item)
{
    Warren__EntityState *state = entity_edit(room, item);
    if (state->object == NULL) {
        state->object = record_copy(&object_state(item)->base);
    }
    return state->object;
}

bool object_is_placed(const entity_t *entity)
{
    return object_state(entity)->is_placed && !entity->is_gone;
}

bool object_is_a(const entity_t *entity, Warren__Object__Behavior behavior)
{
    return item_def_behaves_as(entity->def, behavior);
}

bool object_is_a_placed(const entity_t *entity, Warren__Object__Behavior behavior)
{
    return object_is_a(entity, behavior) && object_is_placed(entity);
}

bool object_is_placed_by(const entity_t *item, const entity_t *player)
{
    return object_is_placed(item) && g_strcmp0(object_state(item)->owner, player->record->id) == 0;
}

bool object_is_the_worlds(const entity_t *item)
{
    return object_is_placed(item) && object_state(item)->owner == NULL;
}

bool object_belongs_to(const entity_t *item, const entity_t *player)
{
    return object_is_placed_by(item, player) || entity_bearer(item) == player;
}

bool object_is_locked(const entity_t *item)
{
    const Warren__ObjectState *state = object_state(item);
    return state->has_is_locked ? state->is_locked : item->def != NULL && item->def->starts_locked;
}

bool object_is_a_door(const entity_t *item)
{
    const Warren__ItemDef *def = item->def;
    return def != NULL && def->has_max_uses && def->n_effects == 0 && !def->has_behavior &&
           (def->passable_when_opened || def->has_capacity);
}

bool object_is_open(const entity_t *item)
{
    const Warren__ObjectState *state = object_state(item);
    return state->status == WARREN__OBJECT__STATUS__UNLOCKED
               ? state->uses > 0
               : state->status != WARREN__OBJECT__STATUS__DEFAULT;
}

static bool is_unsealed(const entity_t *item)
{
    const entity_t *around = item->holder;
    while (around != NULL && !object_is_locked(around)) {
        around = around->holder;
    }
    return around == NULL;
}

entity_list_t object_unsealed(entity_list_t items)
{
    return entity_list_filter(items, is_unsealed);
}

area_t object_footprint_at(const Warren__ItemDef *def, const Warren__Spot *spot)
{
    if (def == NULL || def->n_size < 2) {
        return area_of_tile(tile_of(spot));
    }
    bool is_sideways = spot->heading / QUARTER_TURN % 2 == 1;
    return (area_t){tile_of(spot), (int32_t)def->size[is_sideways],
                    (int32_t)def->size[!is_sideways]};
}

area_t object_footprint(const entity_t *entity)
{
    return object_footprint_at(object_state(entity)->is_placed ? entity->def : NULL,
                               entity_spot(entity));
}

tile_t object_front(const entity_t *object)
{
    const Warren__Spot *spot = entity_spot(object);
    area_t footprint = object_footprint(object);
    tile_t front = tile_of(spot);
    while (area_is_reached(footprint, front, REACH_ON)) {
        front = tile_toward(front, spot->heading);
    }
    return front;
}

shape_t object_shape(const entity_t *object)
{
    const Warren__ItemDef *def = object->def;
    const Warren__ObjectState *state = object_state(object);
    int32_t base = entity_spot(object) != NULL ? entity_spot(object)->z : 0;
    shape_t shape = {base, base, WARREN__OBJECT__SURFACE__WALKABLE, .supports = true};
    if (def == NULL || !def->furniture) {
        return shape;
    }
    if (!def->passable_when_opened || !object_is_open(object)) {
        shape.top += floor_steps(def->height);
        shape.surface = def->surface;
        shape.blocks_sight = def->blocks_sight;
    }
    shape.supports = def->supports;
    if (behavior_of(object)->shape != NULL) {
        behavior_of(object)->shape(object, &shape);
    }
    if (state->has_stack_height) {
        shape.top = state->stack_height;
        shape.base = shape.top;
    }
    return shape;
}

static void reseat_over(room_t *room, const entity_t *object, step_t *step)
{
    if (entity_spot(object) != NULL) {
        motion_reseat(room, object_footprint(object), step);
    }
}

void object_set_mode(room_t *room, entity_t *object, int32_t mode, step_t *step)
{
    Warren__ObjectState *state = object_edit(room, object);
    RECORD_SET(state, mode, mode);
    if (behavior_of(object)->shape != NULL && object_is_placed(object)) {
        reseat_over(room, object, step);
    }
}

entity_t *object_with_tag(const room_t *room, const char *tag)
{
    for (GList *link = room->floor.head; link != NULL; link = link->next) {
        if (g_strcmp0(object_state(link->data)->tag, tag) == 0) {
            return link->data;
        }
    }
    return NULL;
}

void object_set_up(room_t *room, entity_t *object, const Warren__Spot *spot, step_t *step)
{
    Warren__ObjectState *state = object_edit(room, object);
    RECORD_SET(state, is_placed, true);
    room_set_expiry(room, object, STEP_NEVER);
    room_set_spot(room, object, spot);
    room_note_floor_change(room, object);
    step->is_durable = true;
    reseat_over(room, object, step);
    if (behavior_of(object)->on_placed != NULL) {
        behavior_of(object)->on_placed(room, object, step);
    }
}

void object_take_down(room_t *room, entity_t *object, step_t *step)
{
    if (!object_is_placed(object)) {
        return;
    }
    if (behavior_of(object)->on_lifting != NULL) {
        behavior_of(object)->on_lifting(room, object, step);
    }
    area_t vacated = entity_spot(object) != NULL ? object_footprint(object) : (area_t){0};
    Warren__ObjectState *state = object_edit(room, object);
    RECORD_CLEAR(state, is_placed);
    room_note_floor_change(room, object);
    step->is_durable = true;
    motion_reseat(room, vacated, step);
}

void object_set_down(room_t *room, entity_t *object, const Warren__Spot *spot, cause_t cause,
                     step_t *step)
{
    object_take_down(room, object, step);
    item_move(room, object, NULL, cause, step);
    object_set_up(room, object, spot, step);
}

void object_pick_up(room_t *room, entity_t *object, entity_t *holder, cause_t cause, step_t *step)
{
    object_take_down(room, object, step);
    item_move(room, object, holder, cause, step);
}

int32_t object_resting_height(const room_t *room, const entity_t *object, const Warren__Spot *spot)
{
    area_t footprint = object_footprint_at(object->def, spot);
    int32_t highest = 0;
    for (int32_t i = 0; i < area_size(footprint); i++) {
        int32_t height = column_summit(room, area_tile(footprint, i), object).height;
        highest = MAX(highest, height);
    }
    return highest;
}
