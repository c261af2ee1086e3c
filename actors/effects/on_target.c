/* Effects on an object or a door. One in another room is changed by durable mail. */
#include "actors/doors/door.h"
#include "actors/effects/effect_kinds.h"
#include "actors/interactables/status.h"
#include "actors/objects/laying.h"
#include "actors/objects/object.h"
#include "actors/room/direction.h"
#include "actors/room/window.h"
#include "messages/address.h"

#include <string.h>

static const char NO_TARGET[] = "Nothing happens: what it works is no longer there.";

static const char *post(const occasion_t *occasion, const char *room_id,
                        const Warren__EffectDef *effect)
{
    step_t *step = occasion->step;
    if (step->is_congested) {
        return "What it works cannot be reached just now. Try again in a moment.";
    }
    Warren__EffectDef decided = *effect;
    decided.when = NULL;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_EFFECT;
    letter.effect = &decided;
    step_post(step, step_keep(step, address_of_room(room_id)), &letter);
    return NULL;
}

/* NULL for an effect that is not on an object. */
static const char *target_of(const Warren__EffectDef *effect)
{
    switch (effect->effect_case) {
    case WARREN__EFFECT_DEF__EFFECT_SET_STATUS:
        return effect->set_status->target;
    case WARREN__EFFECT_DEF__EFFECT_UNLOCK:
        return effect->unlock;
    case WARREN__EFFECT_DEF__EFFECT_LOCK:
        return effect->lock;
    default:
        return NULL;
    }
}

static bool is_valid(const Warren__EffectDef *effect)
{
    return effect->effect_case != WARREN__EFFECT_DEF__EFFECT_SET_STATUS ||
           status_name(effect->set_status->status) != NULL;
}

static void change(room_t *room, entity_t *object, const Warren__EffectDef *effect, step_t *step)
{
    if (effect->effect_case != WARREN__EFFECT_DEF__EFFECT_SET_STATUS) {
        bool locks = effect->effect_case == WARREN__EFFECT_DEF__EFFECT_LOCK;
        if (locks != object_is_locked(object)) {
            status_set_lock(room, object, locks, step);
            status_tell(room, (story_t){.kind = "updated", .thing = object}, step);
        }
    } else if (effect->set_status->status != object_state(object)->status) {
        status_set(room, object, effect->set_status->status, step);
        story_t story = {.kind = "status_changed", .pattern = "$I is now $W.", .thing = object};
        story.words = status_name(effect->set_status->status);
        status_tell(room, story, step);
    }
}

const char *effect_change_object(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    room_t *room = occasion->room;
    if (!is_valid(effect)) {
        return "It sets a status that does not exist.";
    }
    const char *tag = target_of(effect);
    entity_t *object = strcmp(tag, "self") == 0 ? occasion->source : object_with_tag(room, tag);
    if (object != NULL && entity_is_item(object) && !object->is_gone) {
        change(room, object, effect, occasion->step);
        return NULL;
    }
    const placement_site_t *site = world_placement(room->world, tag);
    if (site == NULL || strcmp(site->home->id, room->id) == 0) {
        return NO_TARGET;
    }
    return post(occasion, site->home->id, effect);
}

/* NULL unless the room, which may be NULL, has such a door. */
static const Warren__ExitDef *door_in(const Warren__RoomDef *room,
                                      const Warren__EffectDef__SetDoor *order)
{
    const Warren__ExitDef *exit = direction_exit_at(room, order->direction);
    return exit != NULL && exit->door != NULL && door_status_is_known(order->status) ? exit : NULL;
}

const char *effect_set_door(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    room_t *room = occasion->room;
    const Warren__EffectDef__SetDoor *order = effect->set_door;
    bool is_here = order->room == NULL || strcmp(order->room, room->id) == 0;
    const Warren__ExitDef *exit =
        door_in(is_here ? room->def : world_room(room->world, order->room), order);
    if (exit == NULL) {
        return NO_TARGET;
    }
    if (!is_here) {
        return post(occasion, order->room, effect);
    }
    door_set(room, exit, order->status, NULL, occasion->step);
    return NULL;
}

static void receive_for_object(room_t *room, const Warren__EffectDef *effect, step_t *step)
{
    laying_complete(room, step);
    entity_t *object = object_with_tag(room, target_of(effect));
    if (object == NULL) {
        return;
    }
    /* A reset that is overdue comes first, or the next visit would undo the change. */
    if (object->def != NULL && object->def->resets) {
        window_refresh(room, step);
    }
    change(room, object, effect, step);
}

void effect_receive(room_t *room, const Warren__EffectDef *effect, step_t *step)
{
    if (effect->effect_case == WARREN__EFFECT_DEF__EFFECT_SET_DOOR) {
        const Warren__ExitDef *exit = door_in(room->def, effect->set_door);
        if (exit != NULL) {
            door_set(room, exit, effect->set_door->status, NULL, step);
        }
    } else if (target_of(effect) != NULL && is_valid(effect)) {
        receive_for_object(room, effect, step);
    }
}
