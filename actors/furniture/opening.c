#include "actors/furniture/opening.h"

#include "actors/interactables/reach.h"
#include "actors/objects/behavior.h"

static bool can_open(const entity_t *thing)
{
    const behavior_t *behavior = behavior_of(thing);
    return behavior->open != NULL && (object_is_placed(thing) || behavior->works_carried);
}

static bool can_close(const entity_t *thing)
{
    return object_is_placed(thing) && behavior_of(thing)->close != NULL;
}

bool opening_try(deed_t *deed, bool opens)
{
    reach_test_t suits = opens ? can_open : can_close;
    entity_t *object = reach_choose(deed, deed->action.target, suits);
    if (object == NULL || !suits(object)) {
        return false;
    }
    const behavior_t *behavior = behavior_of(object);
    if (!reach_check(deed, object, MAX(behavior->reach, REACH_BESIDE))) {
        return true;
    }
    if (object_is_locked(object)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is locked. Try 'use', with its key.");
    } else if (opens) {
        behavior->open(deed, object);
    } else {
        behavior->close(deed, object);
    }
    return true;
}
