#include "actors/interactables/status.h"

#include "actors/grid/motion.h"
#include "actors/objects/object.h"

const char *status_name(Warren__Object__Status status)
{
    static const char *const names[] = {
        [WARREN__OBJECT__STATUS__DEFAULT] = "as it was at first",
        [WARREN__OBJECT__STATUS__OPENED] = "open",
        [WARREN__OBJECT__STATUS__CONSUMED] = "used up",
        [WARREN__OBJECT__STATUS__BROKEN] = "broken",
        [WARREN__OBJECT__STATUS__UNLOCKED] = "unlocked",
    };
    return (size_t)status < G_N_ELEMENTS(names) ? names[status] : NULL;
}

bool status_is_spent(const entity_t *object)
{
    Warren__Object__Status status = object_state(object)->status;
    return status == WARREN__OBJECT__STATUS__CONSUMED || status == WARREN__OBJECT__STATUS__BROKEN;
}

void status_set(room_t *room, entity_t *object, Warren__Object__Status status, step_t *step)
{
    Warren__ObjectState *state = object_edit(room, object);
    RECORD_SET(state, status, status);
    step->is_durable = true;
}

void status_set_lock(room_t *room, entity_t *object, bool is_locked, step_t *step)
{
    Warren__ObjectState *state = object_edit(room, object);
    RECORD_SET(state, is_locked, is_locked);
    step->is_durable = true;
}

void status_tell(room_t *room, story_t story, step_t *step)
{
    const entity_t *object = story.thing;
    story.amount = object_state(object)->status;
    story.others = object_unsealed(entity_forest(&object->contents, step));
    story_tell(room, &story, step);
    if (object_is_placed(object) && entity_spot(object) != NULL) {
        motion_reseat(room, object_footprint(object), step);
    }
}

/* NULL while there is nothing to remark on. */
static const char *describe_status(const entity_t *object)
{
    Warren__Object__Status status = object_state(object)->status;
    if (object_is_a_door(object) && status != WARREN__OBJECT__STATUS__BROKEN) {
        return object_is_open(object) ? "open" : "closed";
    }
    if (status == WARREN__OBJECT__STATUS__OPENED) {
        return "opened";
    }
    bool is_outdated = status == WARREN__OBJECT__STATUS__UNLOCKED && object_is_locked(object);
    return status == WARREN__OBJECT__STATUS__DEFAULT || is_outdated ? NULL : status_name(status);
}

const char *status_in_brief(const entity_t *object)
{
    return object_is_locked(object) ? "locked" : describe_status(object);
}

char *status_describe(const entity_t *object, step_t *step)
{
    if (object->def == NULL) {
        return NULL;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    const char *status = describe_status(object);
    if (status != NULL) {
        g_string_append_printf(words, " It is %s%s.", status,
                               object_is_locked(object) ? " and locked" : "");
    } else if (object_is_locked(object)) {
        g_string_append(words, " It is locked.");
    }
    int64_t left = (int64_t)object->def->max_uses - object_state(object)->uses;
    if (left > 0 && !status_is_spent(object) && !object_is_a_door(object)) {
        g_string_append_printf(words, " It has %d use%s left.", (int)left, left == 1 ? "" : "s");
    }
    return words->len > 0 ? arena_strdup(step->scratch, words->str + 1) : NULL;
}
