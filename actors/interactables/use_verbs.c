#include "actors/interactables/use_verbs.h"

#include "actors/doors/door_naming.h"
#include "actors/doors/door_verbs.h"
#include "actors/furniture/opening.h"
#include "actors/grid/layout.h"
#include "actors/interactables/interaction.h"
#include "actors/interactables/reach.h"
#include "actors/interactables/status.h"
#include "actors/objects/object.h"

#include <string.h>

static bool is_ready(const entity_t *object)
{
    return interaction_is_possible(object) && !status_is_spent(object);
}

/* Whether `name` names the object's key, among what the player carries. If not, it refuses. */
static bool check_named_key(deed_t *deed, const char *name, const entity_t *object)
{
    phrase_t phrase = phrase_parse(name, deed->step);
    entity_list_t carried = object_unsealed(entity_forest(&deed->player->contents, deed->step));
    entity_list_t named = phrase_select(&phrase, carried);
    const char *key = object->def != NULL ? object->def->key : NULL;
    for (size_t i = 0; i < named.count; i++) {
        if (g_strcmp0(named.entities[i]->record->template_, key) == 0) {
            return true;
        }
    }
    if (named.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You are not carrying that.");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s does not fit %s.",
                    story_capitalize(entity_name(named.entities[0]), deed->step),
                    entity_name(object));
    }
    return false;
}

/* A door of an exit is unlocked by a key, and otherwise opened. */
static bool works_door(deed_t *deed, char *name)
{
    phrase_t phrase = phrase_parse(name, deed->step);
    if (reach_choose(deed, name, NULL) != NULL || doors_named(&phrase, deed->room).count == 0) {
        return false;
    }
    deed->action.target = name;
    if (deed->action.other != NULL) {
        verb_unlock(deed);
    } else {
        verb_open(deed);
    }
    return true;
}

void verb_use(deed_t *deed)
{
    const Warren__Action *action = &deed->action;
    char *name = action->other != NULL ? action->other : action->target;
    if (works_door(deed, name)) {
        return;
    }
    entity_t *object = reach_find(deed, name, is_ready);
    if (object != NULL &&
        (action->other == NULL || check_named_key(deed, action->target, object))) {
        interaction_run(deed, object);
    }
}

entity_t *use_find_lockable(const deed_t *deed)
{
    entity_t *object = reach_choose(deed, deed->action.target, is_ready);
    return object != NULL && object->def != NULL && object->def->has_max_uses ? object : NULL;
}

static void refuse_as(deed_t *deed, const entity_t *object, const char *how)
{
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s is %s.",
                story_capitalize(entity_name(object), deed->step), how);
}

void use_open(deed_t *deed, entity_t *object)
{
    if (object_is_a_door(object) && object_is_open(object) && !object_is_locked(object)) {
        refuse_as(deed, object, "already open");
    } else if (object_is_locked(object) || object->def->n_effects > 0 || !opening_try(deed, true)) {
        interaction_run(deed, object);
    }
}

static bool is_stood_on(const deed_t *deed, const entity_t *object)
{
    return object->def->passable_when_opened && object_is_placed(object) &&
           entity_spot(object) != NULL &&
           layout_beings_in(deed->room, object_footprint(object), deed->step).count > 0;
}

static void tell_of(const deed_t *deed, const entity_t *object, const char *kind,
                    const char *pattern)
{
    story_t story = {.kind = kind, .pattern = pattern, .actor = deed->player, .thing = object};
    status_tell(deed->room, story, deed->step);
}

void use_close(deed_t *deed, entity_t *object)
{
    if (!object_is_a_door(object)) {
        if (!opening_try(deed, false)) {
            deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot close %s.",
                        entity_name(object));
        }
    } else if (!interaction_check(deed, object)) {
        return;
    } else if (!object_is_open(object)) {
        refuse_as(deed, object, "already closed");
    } else if (object_is_locked(object)) {
        refuse_as(deed, object, "locked open");
    } else if (is_stood_on(deed, object)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Somebody is in the way.");
    } else {
        if (object->def->max_uses < 0) {
            Warren__ObjectState *state = object_edit(deed->room, object);
            RECORD_CLEAR(state, uses);
        }
        status_set(deed->room, object, WARREN__OBJECT__STATUS__DEFAULT, deed->step);
        tell_of(deed, object, "status_changed", "$A {close|closes} $I.");
    }
}

static bool check_key(deed_t *deed, const entity_t *object)
{
    if (object->def->key == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You find no keyhole in %s.",
                    entity_name(object));
        return false;
    }
    if (deed->action.other != NULL) {
        return check_named_key(deed, deed->action.other, object);
    }
    if (!interaction_has_key(deed, object)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You do not have the key to %s.",
                    entity_name(object));
        return false;
    }
    return true;
}

/* The key must stay outside. */
static bool keeps_key(deed_t *deed, entity_t *object)
{
    entity_list_t carried = object_unsealed(entity_forest(&deed->player->contents, deed->step));
    for (size_t i = 0; i < carried.count; i++) {
        if (strcmp(carried.entities[i]->record->template_, object->def->key) == 0 &&
            !entity_is_within(carried.entities[i], object)) {
            return true;
        }
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Take the key out of it first.");
    return false;
}

void use_lock(deed_t *deed, entity_t *object)
{
    if (!interaction_check(deed, object)) {
        return;
    }
    if (object_is_locked(object)) {
        refuse_as(deed, object, "already locked");
    } else if (object_is_a_door(object) && object_is_open(object)) {
        refuse_as(deed, object, "open, and must be closed first");
    } else if (check_key(deed, object) && keeps_key(deed, object)) {
        status_set_lock(deed->room, object, true, deed->step);
        tell_of(deed, object, "updated", "$A {lock|locks} $I.");
    }
}

void use_unlock(deed_t *deed, entity_t *object)
{
    if (!interaction_check(deed, object)) {
        return;
    }
    if (!object_is_locked(object)) {
        refuse_as(deed, object, "not locked");
    } else if (check_key(deed, object)) {
        interaction_unlock(deed, object);
    }
}
