/* A mannequin keeps an outfit under a name, for any player of its gender to put on. */
#include "actors/estates/pieces.h"
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/keepsakes/outfit.h"
#include "actors/keepsakes/wording.h"

#include <string.h>

enum {
    NAME_CHARACTERS_MAX = 30
};

static bool is_placed_mannequin(const entity_t *item)
{
    return object_is_a_placed(item, WARREN__OBJECT__BEHAVIOR__MANNEQUIN);
}

void verb_dress(deed_t *deed)
{
    entity_t *mannequin = keepsake_find(deed, is_placed_mannequin, "a mannequin that is placed");
    if (mannequin == NULL || !pieces_check_rights(deed)) {
        return;
    }
    const Warren__Outfit *outfit = player_state(deed->player)->outfit;
    if (outfit_clothes(outfit, deed->step) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Choose some clothes first. Try 'outfit'.");
        return;
    }
    const char *name = wording_take(deed, deed->action.text, NAME_CHARACTERS_MAX);
    if (name != NULL) {
        Warren__ObjectState *state = keepsake_edit(deed, mannequin);
        record_set_text(&state->text, name);
        outfit_store(&state->outfit, outfit);
        story_t story = {
            .kind = "dressed", .pattern = "$A {dress|dresses} $I as \"$W\".", .words = name};
        keepsake_tell(deed, mannequin, story);
    }
}

static bool is_dressed(const entity_t *mannequin)
{
    return object_state(mannequin)->outfit != NULL && object_state(mannequin)->text != NULL;
}

static void use(deed_t *deed, entity_t *mannequin)
{
    const Warren__ObjectState *state = object_state(mannequin);
    const char *gender = outfit_gender(state->outfit);
    if (!is_dressed(mannequin)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is bare. Try 'dress MANNEQUIN NAME'.");
    } else if (strcmp(gender, outfit_gender(player_state(deed->player)->outfit)) != 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "Those clothes are for another gender. Try 'outfit gender %s'.", gender);
    } else {
        outfit_store(&player_edit(deed->room, deed->player)->outfit, state->outfit);
        deed->step->is_durable = true;
        story_t story = {
            .kind = "outfit", .pattern = "$A {change|changes} into \"$W\".", .words = state->text};
        keepsake_tell(deed, mannequin, story);
    }
}

static void describe(const entity_t *mannequin, Warren__Object *view, step_t *step)
{
    const Warren__ObjectState *state = object_state(mannequin);
    const char *clothes = outfit_clothes(state->outfit, step);
    view->state = "bare";
    if (is_dressed(mannequin) && clothes != NULL) {
        view->state = arena_printf(step->scratch, "\"%s\", %s: %s", state->text,
                                   outfit_gender(state->outfit), clothes);
    }
}

const behavior_t mannequin_behavior = {
    .use = use,
    .describe = describe,
    .on_placed = wording_refilter,
};
