/* A lamp or a switch: each use takes it to its next mode. */
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"

static char *name_mode(const entity_t *object, int32_t mode, step_t *step)
{
    if (object->def->modes > 2) {
        return arena_printf(step->scratch, "setting %d of %u", mode + 1, object->def->modes);
    }
    return mode == 0 ? "off" : "on";
}

static void use(deed_t *deed, entity_t *object)
{
    int32_t mode = modes_next(object);
    story_t story = {.kind = "toggled",
                     .pattern = object->def->modes > 2 ? "$A {turn|turns} $I to $W."
                                                       : "$A {turn|turns} $I $W.",
                     .actor = deed->player,
                     .words = name_mode(object, mode, deed->step)};
    modes_change(deed->room, object, mode, story, deed->step);
}

static void describe(const entity_t *object, Warren__Object *view, step_t *step)
{
    RECORD_SET(view, mode, modes_current(object));
    view->state = name_mode(object, view->mode, step);
}

const behavior_t toggle_behavior = {.use = use, .describe = describe};
