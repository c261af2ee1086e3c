#include "actors/interactables/reach.h"

#include "actors/grid/grid_verbs.h"
#include "actors/grid/walk.h"
#include "actors/objects/object.h"
#include "actors/room/story.h"
#include "actors/verbs/naming.h"

static int32_t squared_distance(const entity_t *player, const entity_t *thing)
{
    const entity_t *outermost = entity_outermost(thing);
    if (entity_spot(player) == NULL || entity_spot(outermost) == NULL) {
        return 0;
    }
    return area_squared_distance(object_footprint(outermost), tile_of(entity_spot(player)));
}

entity_t *reach_choose(const deed_t *deed, const char *name, reach_test_t suits)
{
    phrase_t phrase = phrase_parse(name, deed->step);
    entity_list_t found =
        phrase_select(&phrase, phrase_at_hand(deed->room, deed->player, deed->step));
    entity_t *best = NULL;
    bool does_best_suit = false;
    for (size_t i = 0; i < found.count; i++) {
        entity_t *thing = found.entities[i];
        bool does_suit = suits == NULL || suits(thing);
        if (best == NULL || does_suit > does_best_suit ||
            (does_suit == does_best_suit &&
             squared_distance(deed->player, thing) < squared_distance(deed->player, best))) {
            best = thing;
            does_best_suit = does_suit;
        }
    }
    return best;
}

entity_t *reach_find(deed_t *deed, const char *name, reach_test_t suits)
{
    entity_t *thing = reach_choose(deed, name, suits);
    if (thing == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You do not see that here.");
    }
    return thing;
}

bool reach_check(deed_t *deed, const entity_t *object, reach_t reach)
{
    if (walk_is_within_reach(deed->room, deed->player, object, reach)) {
        return true;
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s is out of reach. Try 'walk to %s'.",
                story_capitalize(entity_name(object), deed->step),
                deed_name_to_walk_to(deed, entity_outermost(object)));
    return false;
}
