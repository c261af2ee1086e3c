#include "actors/objects/view_object.h"

#include "actors/interactables/status.h"
#include "actors/objects/behavior.h"

static char *copy_text(const char *text, step_t *step)
{
    return text != NULL ? arena_strdup(step->scratch, text) : NULL;
}

static void describe_furniture(Warren__Object *view, const entity_t *item)
{
    const Warren__ItemDef *def = item->def;
    Warren__Spot unturned = WARREN__SPOT__INIT;
    area_t footprint = object_footprint_at(def, entity_spot(item) ? entity_spot(item) : &unturned);
    shape_t shape = object_shape(item);
    int32_t foot = entity_spot(item) != NULL ? entity_spot(item)->z : 0;
    RECORD_SET(view, width, (uint32_t)footprint.width);
    RECORD_SET(view, depth, (uint32_t)footprint.depth);
    RECORD_SET(view, height, (uint32_t)MAX(shape.top - foot, 0));
    RECORD_SET(view, surface, shape.surface);
    view->has_on_wall = view->on_wall = def->on_wall;
    view->has_team = def->has_team;
    view->team = def->team;
}

static void describe_use(Warren__Object *view, const entity_t *item)
{
    const Warren__ObjectState *state = object_state(item);
    int32_t max_uses = item->def->max_uses;
    RECORD_SET(view, status, state->status);
    RECORD_SET(view, locked, object_is_locked(item));
    view->state = (char *)status_in_brief(item);
    if (max_uses >= 0) {
        RECORD_SET(view, uses_left, (uint32_t)max_uses - MIN(state->uses, (uint32_t)max_uses));
    }
}

Warren__Object *view_object(const entity_t *item, step_t *step)
{
    const Warren__ItemDef *def = item->def;
    const Warren__ObjectState *state = object_state(item);
    if (!state->is_placed && (def == NULL || (!def->furniture && !def->has_max_uses))) {
        return NULL;
    }
    Warren__Object *view = step_new(step, &warren__object__descriptor);
    view->has_placed = view->placed = state->is_placed;
    view->has_mode = state->has_mode;
    view->mode = state->mode;
    view->tag = copy_text(state->tag, step);
    view->owner = copy_text(state->owner, step);
    view->text = copy_text(state->text, step);
    view->colour = copy_text(state->colour, step);
    if (def == NULL) {
        return view;
    }
    view->has_behavior = def->has_behavior;
    view->behavior = def->behavior;
    if (def->furniture) {
        describe_furniture(view, item);
    }
    if (def->has_max_uses) {
        describe_use(view, item);
    }
    if (behavior_of(item)->describe != NULL) {
        behavior_of(item)->describe(item, view, step);
    }
    return view;
}
