/* The verbs that more than one behavior answers to. */
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"

void verb_cancel(deed_t *deed)
{
    const char *name = deed->action.target;
    if (!mystery_box_cancel(deed, name) && !love_lock_cancel(deed, name)) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND,
                    "You have no such box or love lock to cancel. For other things, try "
                    "'trade cancel' or 'rent cancel'.");
    }
}

static bool takes_colour(const entity_t *item)
{
    return object_is_a(item, WARREN__OBJECT__BEHAVIOR__POST_IT) ||
           object_is_a(item, WARREN__OBJECT__BEHAVIOR__BACKGROUND_TONER);
}

void verb_colour(deed_t *deed)
{
    entity_t *item = keepsake_find(deed, takes_colour, "a post-it or a toner");
    if (item == NULL || !keepsake_check_editing(deed, item)) {
        return;
    }
    const char *name = deed->action.text + (deed->action.text[0] == '#');
    if (object_is_a(item, WARREN__OBJECT__BEHAVIOR__POST_IT)) {
        post_it_colour(deed, item, name);
    } else {
        toner_colour(deed, item, name);
    }
}
