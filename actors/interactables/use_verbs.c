#include "actors/interactables/use_verbs.h"

#include "actors/interactables/reach.h"
#include "actors/objects/behavior.h"
#include "actors/room/story.h"

static bool is_usable(const entity_t *object)
{
    const behavior_t *behavior = behavior_of(object);
    return behavior->use != NULL && (behavior->works_carried || object_is_placed(object));
}

void verb_use(deed_t *deed)
{
    const char *name = deed->action.other != NULL ? deed->action.other : deed->action.target;
    entity_t *object = reach_find(deed, name, is_usable);
    if (object == NULL) {
        return;
    }
    const behavior_t *behavior = behavior_of(object);
    if (behavior->use == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You find no way to use %s.",
                    entity_name(object));
    } else if (!is_usable(object)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "%s works only once it is placed. Try 'place'.",
                    story_capitalize(entity_name(object), deed->step));
    } else if (behavior->works_from_afar ||
               reach_check(deed, object, MAX(behavior->reach, REACH_BESIDE))) {
        behavior->use(deed, object);
    }
}
