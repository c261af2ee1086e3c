/* A sticky pole does nothing itself: `place` looks for one before it refuses a post-it. */
#include "actors/keepsakes/keepsakes.h"

static void use(deed_t *deed, entity_t *pole G_GNUC_UNUSED)
{
    deed->reply.message = "While this stands here, anyone may put up a post-it. Try 'write NOTE "
                          "TEXT', and then 'place NOTE'.";
}

static void describe(const entity_t *pole, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    view->state = object_is_placed(pole) ? "open to all notes" : NULL;
}

const behavior_t sticky_pole_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
};
