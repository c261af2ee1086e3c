/* A post-it holds a text that anyone may read. */
#include "actors/keepsakes/colours.h"
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/keepsakes/wording.h"

enum {
    NOTE_CHARACTERS_MAX = 512
};

static bool is_post_it(const entity_t *item)
{
    return object_is_a(item, WARREN__OBJECT__BEHAVIOR__POST_IT);
}

void verb_write(deed_t *deed)
{
    entity_t *note = keepsake_find(deed, is_post_it, "a post-it");
    if (note == NULL || !keepsake_check_editing(deed, note)) {
        return;
    }
    const char *text = wording_take(deed, deed->action.text, NOTE_CHARACTERS_MAX);
    if (text != NULL) {
        Warren__ObjectState *state = keepsake_edit(deed, note);
        record_set_text(&state->text, text);
        record_set_text(&state->author, entity_name(deed->player));
        keepsake_tell(deed, note,
                      (story_t){.kind = "written", .pattern = "$A {write|writes} on $I."});
    }
}

void post_it_colour(deed_t *deed, entity_t *note, const char *name)
{
    if (!colour_is_of_paper(name)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "It can be yellow, blue, pink or green.");
        return;
    }
    const char *colour = colour_by_name(name);
    record_set_text(&keepsake_edit(deed, note)->colour, colour);
    story_t story = {
        .kind = "coloured", .pattern = "$A {make|makes} $I $W.", .words = colour_name(colour)};
    keepsake_tell(deed, note, story);
}

static void use(deed_t *deed, entity_t *note)
{
    const char *text = object_state(note)->text;
    deed->reply.message = text != NULL ? arena_printf(deed->step->scratch, "It reads: %s", text)
                                       : "It is blank. Try 'write NOTE TEXT'.";
}

static void describe(const entity_t *note, Warren__Object *view, step_t *step)
{
    const char *author = object_state(note)->author;
    if (view->colour == NULL) {
        view->colour = (char *)colour_by_name("yellow");
    }
    view->state = arena_printf(step->scratch, "%s, %s%s", colour_name(view->colour),
                               author != NULL ? "by " : "blank", author != NULL ? author : "");
}

const behavior_t post_it_behavior = {
    .use = use,
    .works_from_afar = true,
    .works_carried = true,
    .describe = describe,
    .on_placed = wording_refilter,
};
