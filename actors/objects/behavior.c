#include "actors/objects/behavior.h"

#include "actors/furniture/basics.h"
#include "actors/games/games.h"
#include "actors/grid/layout.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/teleports/teleports.h"

static const behavior_t inert = {0};

static const behavior_t *const behaviors[BEHAVIOR_LIMIT] = {
    [0] = &inert,
    [WARREN__OBJECT__BEHAVIOR__RENTABLE] = &rentable_behavior,
    [WARREN__OBJECT__BEHAVIOR__LOVE_LOCK] = &love_lock_behavior,
    [WARREN__OBJECT__BEHAVIOR__MYSTERY_BOX] = &mystery_box_behavior,
    [WARREN__OBJECT__BEHAVIOR__TROPHY] = &trophy_behavior,
    [WARREN__OBJECT__BEHAVIOR__POST_IT] = &post_it_behavior,
    [WARREN__OBJECT__BEHAVIOR__STICKY_POLE] = &sticky_pole_behavior,
    [WARREN__OBJECT__BEHAVIOR__MANNEQUIN] = &mannequin_behavior,
    [WARREN__OBJECT__BEHAVIOR__BACKGROUND_TONER] = &toner_behavior,
    [WARREN__OBJECT__BEHAVIOR__TOGGLE] = &toggle_behavior,
    [WARREN__OBJECT__BEHAVIOR__GATE] = &gate_behavior,
    [WARREN__OBJECT__BEHAVIOR__ONE_WAY_GATE] = &one_way_gate_behavior,
    [WARREN__OBJECT__BEHAVIOR__DICE] = &die_behavior,
    [WARREN__OBJECT__BEHAVIOR__PRESSURE_PLATE] = &plate_behavior,
    [WARREN__OBJECT__BEHAVIOR__MULTI_HEIGHT] = &multi_height_behavior,
    [WARREN__OBJECT__BEHAVIOR__ROLLER] = &roller_behavior,
    [WARREN__OBJECT__BEHAVIOR__FIREWORK] = &firework_behavior,
    [WARREN__OBJECT__BEHAVIOR__STACK_HELPER] = &stack_helper_behavior,
    [WARREN__OBJECT__BEHAVIOR__TELEPORT] = &teleport_behavior,
    [WARREN__OBJECT__BEHAVIOR__TELEPORT_TILE] = &teleport_tile_behavior,
};

const behavior_t *behavior_of(const entity_t *object)
{
    const Warren__ItemDef *def = object->def;
    if (def == NULL || !def->has_behavior) {
        return &inert;
    }
    const behavior_t *behavior = behaviors[def->behavior];
    behavior = behavior != NULL ? behavior : games_behavior(def->behavior);
    return behavior != NULL ? behavior : &inert;
}

const char *behavior_bar_taking(const entity_t *item, const entity_t *player, step_t *step)
{
    const entity_t *piece = entity_outermost(item);
    bool is_kept = piece != item && object_is_placed(piece);
    const behavior_t *behavior = is_kept ? behavior_of(piece) : &inert;
    return behavior->bars_taking != NULL ? behavior->bars_taking(piece, player, step) : NULL;
}

const char *behavior_bar_use(const entity_t *item, const entity_t *player, step_t *step)
{
    const entity_t *piece = entity_outermost(item);
    const behavior_t *behavior = object_is_placed(piece) ? behavior_of(piece) : &inert;
    return behavior->bars_use != NULL ? behavior->bars_use(piece, player, step) : NULL;
}

static int64_t cycle_at_ms(const room_t *room, Warren__Object__Behavior kind)
{
    const behavior_t *behavior = behaviors[kind];
    if (behavior == NULL || behavior->cycle == NULL) {
        return STEP_NEVER;
    }
    entity_list_t objects = layout_with_behavior(room, kind);
    return objects.count > 0 ? behavior->cycle_at_ms(room, objects) : STEP_NEVER;
}

int64_t behaviors_cycle_at_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    for (int kind = 0; room->has_behaviors && kind < BEHAVIOR_LIMIT; kind++) {
        int64_t own_ms = cycle_at_ms(room, (Warren__Object__Behavior)kind);
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

void behaviors_cycle(room_t *room, step_t *step)
{
    for (int i = 0; room->has_behaviors && i < BEHAVIOR_LIMIT; i++) {
        Warren__Object__Behavior kind = (Warren__Object__Behavior)i;
        if (cycle_at_ms(room, kind) <= step->now_ms) {
            entity_list_t objects = entity_list_copy(layout_with_behavior(room, kind), step);
            behaviors[kind]->cycle(room, objects, step);
        }
    }
}
