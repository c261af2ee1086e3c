#include "actors/furniture/modes.h"

static int32_t count_modes(const entity_t *object)
{
    return (int32_t)CLAMP(object->def->modes, 1, INT32_MAX);
}

int32_t modes_current(const entity_t *object)
{
    int32_t mode = object_state(object)->mode;
    return mode >= 0 && mode < count_modes(object) ? mode : 0;
}

int32_t modes_next(const entity_t *object)
{
    return (modes_current(object) + 1) % count_modes(object);
}

void modes_change(room_t *room, entity_t *object, int32_t mode, story_t story, step_t *step)
{
    object_set_mode(room, object, mode, step);
    step->is_durable = true;
    story.thing = object;
    story_tell(room, &story, step);
}

char *modes_height_words(int32_t steps, step_t *step)
{
    static const char *const fractions[FLOOR_STEPS_PER_UNIT] = {"", ".25", ".5", ".75"};
    steps = MAX(steps, 0);
    return arena_printf(step->scratch, "%d%s", steps / FLOOR_STEPS_PER_UNIT,
                        fractions[steps % FLOOR_STEPS_PER_UNIT]);
}
