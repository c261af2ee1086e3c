#include "actors/verbs/uncarried.h"

#include "actors/objects/object.h"
#include "actors/room/story.h"
#include "actors/verbs/naming.h"

const char *uncarried_reason(const deed_t *deed)
{
    step_t *step = deed->step;
    phrase_t phrase = phrase_parse(deed->action.target, step);
    entity_list_t named =
        phrase_select(&phrase, object_unsealed(entity_forest(&deed->player->contents, step)));
    for (size_t i = 0; i < named.count; i++) {
        const entity_t *bag = named.entities[i]->holder;
        if (bag != deed->player) {
            return arena_printf(step->scratch, "Get %s from %s first.",
                                story_name(named.entities[i], step), story_name(bag, step));
        }
    }
    return "You are not carrying that.";
}
