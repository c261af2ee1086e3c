/* A trophy is inscribed once, with its author and the date. */
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/keepsakes/wording.h"

enum {
    INSCRIPTION_CHARACTERS_MAX = 300
};

static bool is_trophy(const entity_t *item)
{
    return object_is_a(item, WARREN__OBJECT__BEHAVIOR__TROPHY);
}

void verb_inscribe(deed_t *deed)
{
    entity_t *trophy = keepsake_find(deed, is_trophy, "a trophy");
    if (trophy == NULL || !keepsake_check_editing(deed, trophy)) {
        return;
    }
    /* It cannot be undone, so rights are not enough for another player's. */
    if (!object_belongs_to(trophy, deed->player) && !object_is_the_worlds(trophy)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Only its owner may inscribe it.");
        return;
    }
    if (object_state(trophy)->text != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is inscribed already, for good.");
        return;
    }
    const char *text = wording_take(deed, deed->action.text, INSCRIPTION_CHARACTERS_MAX);
    if (text != NULL) {
        Warren__ObjectState *state = keepsake_edit(deed, trophy);
        record_set_text(&state->text, text);
        record_set_text(&state->author, entity_name(deed->player));
        RECORD_SET(state, written_at_ms, deed->step->now_ms);
        keepsake_tell(deed, trophy,
                      (story_t){.kind = "inscribed", .pattern = "$A {inscribe|inscribes} $I."});
    }
}

static void use(deed_t *deed, entity_t *trophy)
{
    const char *text = object_state(trophy)->text;
    deed->reply.message = text != NULL ? arena_printf(deed->step->scratch, "It reads: %s", text)
                                       : "Its plate is blank. Try 'inscribe TROPHY TEXT'.";
}

static void describe(const entity_t *trophy, Warren__Object *view, step_t *step)
{
    const Warren__ObjectState *state = object_state(trophy);
    view->state = "not inscribed";
    if (state->text != NULL && state->author != NULL) {
        view->state = arena_printf(step->scratch, "inscribed by %s on %s", state->author,
                                   keepsake_date(state->written_at_ms, step));
    }
}

const behavior_t trophy_behavior = {
    .use = use,
    .works_from_afar = true,
    .works_carried = true,
    .describe = describe,
    .on_placed = wording_refilter,
};
