/* A stack helper has its top wherever it is told to, so that furniture can be set at any height. */
#include "actors/estates/rights.h"
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/interactables/reach.h"

enum {
    HUNDREDTHS_MAX = 4000,
    HUNDREDTHS_AUTOMATIC = -100,
    HUNDREDTHS_PER_STEP = 100 / FLOOR_STEPS_PER_UNIT,
};

static bool is_placed_helper(const entity_t *thing)
{
    return object_is_a_placed(thing, WARREN__OBJECT__BEHAVIOR__STACK_HELPER);
}

static bool read_hundredths(const char *text, int32_t *hundredths)
{
    gint64 number = 0;
    bool is_read =
        g_ascii_string_to_signed(text, 10, HUNDREDTHS_AUTOMATIC, HUNDREDTHS_MAX, &number, NULL);
    *hundredths = (int32_t)number;
    return is_read && (number >= 0 || number == HUNDREDTHS_AUTOMATIC);
}

/* Nothing goes below the floor. */
static int32_t top_for(const room_t *room, const entity_t *helper, int32_t hundredths)
{
    int32_t top = (hundredths + HUNDREDTHS_PER_STEP / 2) / HUNDREDTHS_PER_STEP;
    area_t footprint = object_footprint(helper);
    for (int32_t i = 0; i < area_size(footprint); i++) {
        tile_t tile = area_tile(footprint, i);
        int32_t ground = floor_height(room->ground, tile.x, tile.y);
        top = MAX(top, ground);
    }
    return top;
}

/* A top that rises high leaves room beneath it, so those who stood on it are taken along first. */
static void reseat(room_t *room, const entity_t *helper, int32_t old_top, step_t *step)
{
    entity_list_t beings = layout_beings_in(room, object_footprint(helper), step);
    for (size_t i = 0; i < beings.count; i++) {
        const Warren__Spot *old = entity_spot(beings.entities[i]);
        if (old->z == old_top) {
            Warren__Spot spot =
                motion_footing(room, tile_of(old), object_shape(helper).top, old->heading);
            motion_put(room, beings.entities[i], &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
        }
    }
    motion_reseat(room, object_footprint(helper), step);
}

static void set_height(deed_t *deed, entity_t *helper, int32_t hundredths)
{
    int32_t old_top = object_shape(helper).top;
    Warren__ObjectState *state = object_edit(deed->room, helper);
    story_t story = {.kind = "height_changed", .actor = deed->player, .thing = helper};
    if (hundredths == HUNDREDTHS_AUTOMATIC) {
        RECORD_CLEAR(state, stack_height);
        story.pattern = "$A {set|sets} $I back to its own height.";
    } else {
        RECORD_SET(state, stack_height, top_for(deed->room, helper, hundredths));
        story.pattern = "$A {set|sets} $I to height $W.";
        story.words = modes_height_words(state->stack_height, deed->step);
    }
    deed->step->is_durable = true;
    story_tell(deed->room, &story, deed->step);
    reseat(deed->room, helper, old_top, deed->step);
}

void verb_height(deed_t *deed)
{
    entity_t *helper = reach_find(deed, deed->action.target, is_placed_helper);
    int32_t hundredths = 0;
    if (helper == NULL) {
        return;
    }
    if (!rights_has(deed->room, deed->player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You need rights in this room to do that.");
    } else if (!is_placed_helper(helper) || entity_spot(helper) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "Only a stack helper that is placed on a tile takes a height.");
    } else if (!read_hundredths(deed->action.other, &hundredths)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                    "A height is in hundredths, from 0 to %d; or %d for its own.", HUNDREDTHS_MAX,
                    HUNDREDTHS_AUTOMATIC);
    } else {
        set_height(deed, helper, hundredths);
    }
}

static void use(deed_t *deed, entity_t *helper G_GNUC_UNUSED)
{
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It needs a height. Try 'help height'.");
}

/* The height is from the room's lowest level, so it means nothing in another place. */
static void on_lifting(room_t *room, entity_t *helper, step_t *step G_GNUC_UNUSED)
{
    Warren__ObjectState *state = object_edit(room, helper);
    RECORD_CLEAR(state, stack_height);
}

static void describe(const entity_t *helper, Warren__Object *view, step_t *step)
{
    const Warren__ObjectState *state = object_state(helper);
    view->state = "not set";
    if (state->has_stack_height) {
        view->state = arena_printf(step->scratch, "set to height %s",
                                   modes_height_words(state->stack_height, step));
    }
}

const behavior_t stack_helper_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .on_lifting = on_lifting,
};
