#include "content/defaults.h"

#include "content/world.h"

#define ROLLER_HEIGHT 0.5

enum {
    DICE_FACES = 6,
    NO_LIMIT = -1,
};

static bool has_behavior(const Warren__ItemDef *item, Warren__Object__Behavior behavior)
{
    return item->has_behavior && item->behavior == behavior;
}

static bool stands_in_the_way(const Warren__ItemDef *item)
{
    return has_behavior(item, WARREN__OBJECT__BEHAVIOR__TELEPORT) ||
           has_behavior(item, WARREN__OBJECT__BEHAVIOR__GATE) ||
           has_behavior(item, WARREN__OBJECT__BEHAVIOR__ONE_WAY_GATE);
}

static void fill_furniture(Warren__ItemDef *item)
{
    static uint32_t one_tile[] = {1, 1};
    if (item->n_size == 0) {
        item->size = one_tile;
        item->n_size = G_N_ELEMENTS(one_tile);
    }
    if (has_behavior(item, WARREN__OBJECT__BEHAVIOR__ROLLER)) {
        DEFAULT_FIELD(item, height, ROLLER_HEIGHT);
    }
    DEFAULT_FIELD(item, blocks_movement, stands_in_the_way(item));
    DEFAULT_FIELD(item, surface,
                  item->blocks_movement ? WARREN__OBJECT__SURFACE__BLOCKED
                                        : WARREN__OBJECT__SURFACE__WALKABLE);
    bool is_blocked = item->surface == WARREN__OBJECT__SURFACE__BLOCKED;
    bool is_seat = !is_blocked && item->surface != WARREN__OBJECT__SURFACE__WALKABLE;
    DEFAULT_FIELD(item, height, is_blocked || is_seat ? 1 : 0);
    DEFAULT_FIELD(item, supports, !is_seat && !stands_in_the_way(item));
    DEFAULT_FIELD(item, passable_when_opened,
                  item->has_max_uses && item->n_effects == 0 && !item->has_behavior);
    uint32_t modes = has_behavior(item, WARREN__OBJECT__BEHAVIOR__DICE) ? DICE_FACES : 2;
    DEFAULT_FIELD(item, modes, item->n_heights > 0 ? (uint32_t)item->n_heights : modes);
}

void defaults_fill_object(Warren__ItemDef *item)
{
    if (item->furniture && item->has_modes) {
        DEFAULT_FIELD(item, behavior, WARREN__OBJECT__BEHAVIOR__TOGGLE);
    }
    if (item->n_effects > 0 || item->starts_locked || item->key != NULL) {
        DEFAULT_FIELD(item, max_uses, item->has_behavior ? NO_LIMIT : 1);
    }
    if (item->furniture) {
        fill_furniture(item);
    }
}
