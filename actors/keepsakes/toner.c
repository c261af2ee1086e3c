/* A background toner gives the room its colour while it is on. At most one in a room is on. */
#include "actors/estates/pieces.h"
#include "actors/grid/layout.h"
#include "actors/keepsakes/colours.h"
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"

#include <string.h>

enum {
    MODE_OFF,
    MODE_ON,
    COLOUR_DIGITS = 6,
};

static bool is_on(const entity_t *toner)
{
    return object_state(toner)->mode == MODE_ON && object_is_placed(toner);
}

static const char *colour_of(const entity_t *toner)
{
    const char *colour = object_state(toner)->colour;
    return colour != NULL ? colour : colour_by_name("blue");
}

static entity_t *find_lit(const room_t *room, const entity_t *except)
{

    entity_list_t toners = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__BACKGROUND_TONER);
    for (size_t i = 0; i < toners.count; i++) {
        if (toners.entities[i] != except && is_on(toners.entities[i])) {
            return toners.entities[i];
        }
    }
    return NULL;
}

char *toner_background(const room_t *room, step_t *step)
{
    const entity_t *toner = find_lit(room, NULL);
    return toner != NULL ? arena_strdup(step->scratch, colour_of(toner)) : NULL;
}

static void tell_of_background(room_t *room, const entity_t *toner, step_t *step)
{
    story_t story = {.kind = "background",
                     .pattern = is_on(toner) ? "The room turns $W." : "The room's colour fades.",
                     .thing = toner,
                     .words = colour_name(colour_of(toner)),
                     .key = toner_background(room, step)};
    story_tell(room, &story, step);
}

void toner_colour(deed_t *deed, entity_t *toner, const char *name)
{
    if (object_is_placed(toner) && !pieces_check_rights(deed)) {
        return;
    }
    const char *colour = colour_by_name(name);
    if (strlen(name) == COLOUR_DIGITS && strspn(name, "0123456789abcdefABCDEF") == COLOUR_DIGITS) {
        colour = step_keep(deed->step, g_ascii_strup(name, -1));
    }
    if (colour == NULL) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                    "Name a plain colour, such as red, or give six digits, such as 33AA77.");
        return;
    }
    record_set_text(&keepsake_edit(deed, toner)->colour, colour);
    story_t story = {
        .kind = "coloured", .pattern = "$A {set|sets} $I to $W.", .words = colour_name(colour)};
    keepsake_tell(deed, toner, story);
    if (is_on(toner)) {
        tell_of_background(deed->room, toner, deed->step);
    }
}

static void use(deed_t *deed, entity_t *toner)
{
    if (!pieces_check_rights(deed)) {
        return;
    }
    entity_t *rival = find_lit(deed->room, toner);
    if (rival != NULL) {
        object_set_mode(deed->room, rival, MODE_OFF, deed->step);
    }
    object_set_mode(deed->room, toner, is_on(toner) ? MODE_OFF : MODE_ON, deed->step);
    deed->step->is_durable = true;
    story_t story = {.kind = "toner_switched",
                     .pattern = "$A {switch|switches} $I $W.",
                     .others = {&rival, rival != NULL},
                     .words = is_on(toner) ? "on" : "off"};
    keepsake_tell(deed, toner, story);
    tell_of_background(deed->room, toner, deed->step);
}

static void on_lifting(room_t *room, entity_t *toner, step_t *step)
{
    if (is_on(toner)) {
        object_set_mode(room, toner, MODE_OFF, step);
        tell_of_background(room, toner, step);
    }
}

static void describe(const entity_t *toner, Warren__Object *view, step_t *step)
{
    view->colour = arena_strdup(step->scratch, colour_of(toner));
    view->state = arena_printf(step->scratch, "%s, %s", is_on(toner) ? "on" : "off",
                               colour_name(view->colour));
}

const behavior_t toner_behavior = {
    .use = use,
    .describe = describe,
    .on_lifting = on_lifting,
};
