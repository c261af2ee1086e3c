/* A gate bars its tiles while it is closed. */
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"
#include "actors/grid/layout.h"

enum {
    GATE_CLOSED,
    GATE_OPEN,
};

static bool is_open(const entity_t *gate)
{
    return object_state(gate)->mode == GATE_OPEN;
}

static void set_open(deed_t *deed, entity_t *gate, bool opens)
{
    entity_list_t inside = {0};
    if (entity_spot(gate) != NULL) {
        inside = layout_beings_in(deed->room, object_footprint(gate), deed->step);
    }
    if (opens == is_open(gate)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is already %s.",
                    opens ? "open" : "closed");
    } else if (inside.count > 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s in its way.",
                    inside.entities[0] == deed->player ? "You are" : "Somebody is");
    } else {
        story_t story = {.kind = opens ? "gate_opened" : "gate_closed",
                         .pattern = opens ? "$A {open|opens} $I." : "$A {close|closes} $I.",
                         .actor = deed->player};
        modes_change(deed->room, gate, opens ? GATE_OPEN : GATE_CLOSED, story, deed->step);
    }
}

static void use(deed_t *deed, entity_t *gate)
{
    set_open(deed, gate, !is_open(gate));
}

static void open_gate(deed_t *deed, entity_t *gate)
{
    set_open(deed, gate, true);
}

static void close_gate(deed_t *deed, entity_t *gate)
{
    set_open(deed, gate, false);
}

static void shape(const entity_t *gate, shape_t *shape)
{
    shape->surface = WARREN__OBJECT__SURFACE__BLOCKED;
    if (is_open(gate)) {
        shape->surface = WARREN__OBJECT__SURFACE__WALKABLE;
        shape->top = shape->base;
        shape->blocks_sight = false;
    }
}

static void describe(const entity_t *gate, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    RECORD_SET(view, mode, is_open(gate) ? GATE_OPEN : GATE_CLOSED);
    view->state = is_open(gate) ? "open" : "closed";
}

static char glyph(const entity_t *gate)
{
    return is_open(gate) ? '\'' : '\0';
}

const behavior_t gate_behavior = {
    .glyph = glyph,
    .use = use,
    .open = open_gate,
    .close = close_gate,
    .shape = shape,
    .describe = describe,
};
