#include "content/defaults.h"

#include "content/behaviors.h"
#include "content/world.h"
#include "messages/mapping.h"

enum {
    DICE_FACES = 6,
    SWITCH_MODES = 2,
    NO_LIMIT = -1,
};

#define ROLLER_HEIGHT 0.5

typedef enum {
    BUILD_PLAIN, /* It is walked on, and things stack on it. */
    BUILD_CLEAR, /* It is walked on, and nothing stacks on it. */
    BUILD_SOLID, /* It is in the way, and nothing stacks on it. */
} build_t;

static build_t usual_build(const Warren__ItemDef *item)
{
    if (!item->has_behavior) {
        return BUILD_PLAIN;
    }
    switch (item->behavior) {
    case BEHAVIOR(GATE):
    case BEHAVIOR(ONE_WAY_GATE):
    case BEHAVIOR(DICE):
    case BEHAVIOR(TELEPORT):
    case BEHAVIOR(LOVE_LOCK):
    case BEHAVIOR(MYSTERY_BOX):
    case BEHAVIOR(TROPHY):
    case BEHAVIOR(FIREWORK):
    case BEHAVIOR(STICKY_POLE):
    case BEHAVIOR(MANNEQUIN):
    case BEHAVIOR(BACKGROUND_TONER):
    case BEHAVIOR(GAME_TIMER):
    case BEHAVIOR(SCOREBOARD):
    case BEHAVIOR(FREEZE_BLOCK):
        return BUILD_SOLID;
    case BEHAVIOR(TELEPORT_TILE):
    case BEHAVIOR(GAME_GATE):
    case BEHAVIOR(BANZAI_PUCK):
    case BEHAVIOR(BANZAI_PAD):
    case BEHAVIOR(FREEZE_EXIT):
    case BEHAVIOR(FOOTBALL):
        return BUILD_CLEAR;
    default:
        return BUILD_PLAIN;
    }
}

static void fill_shape(Warren__ItemDef *item)
{
    static uint32_t one_tile[] = {1, 1};
    if (item->n_size == 0) {
        item->size = one_tile;
        item->n_size = G_N_ELEMENTS(one_tile);
    }
    build_t build = usual_build(item);
    DEFAULT_FIELD(item, blocks_movement,
                  item->has_surface ? item->surface == WARREN__OBJECT__SURFACE__BLOCKED
                                    : build == BUILD_SOLID);
    DEFAULT_FIELD(item, surface,
                  item->blocks_movement ? WARREN__OBJECT__SURFACE__BLOCKED
                                        : WARREN__OBJECT__SURFACE__WALKABLE);
    bool is_flat = item->surface == WARREN__OBJECT__SURFACE__WALKABLE;
    bool is_seat = !is_flat && item->surface != WARREN__OBJECT__SURFACE__BLOCKED;
    if (item_def_behaves_as(item, BEHAVIOR(ROLLER))) {
        DEFAULT_FIELD(item, height, ROLLER_HEIGHT);
    }
    DEFAULT_FIELD(item, height, is_flat ? 0 : 1);
    DEFAULT_FIELD(item, supports, !is_seat && build == BUILD_PLAIN);
    DEFAULT_FIELD(item, on_wall, item_def_behaves_as(item, BEHAVIOR(POST_IT)));
}

static void fill_rent(const filler_t *filler, Warren__ItemDef *item)
{
    const Warren__RentDef *usual = filler->content->rules->furniture->rent;
    if (item->rent == NULL) {
        item->rent = mapping_new_message(filler->arena, &warren__rent_def__descriptor);
    }
    DEFAULT_FIELD(item->rent, price, usual->price);
    DEFAULT_FIELD(item->rent, term_millis, usual->term_millis);
    DEFAULT_FIELD(item->rent, buyout, usual->buyout);
}

void defaults_fill_object(Warren__ItemDef *item)
{
    if (item->furniture && item->has_modes) {
        DEFAULT_FIELD(item, behavior, BEHAVIOR(TOGGLE));
    }
    if (item->n_effects > 0 || item->starts_locked || item->key != NULL) {
        DEFAULT_FIELD(item, max_uses, item->has_behavior ? NO_LIMIT : 1);
    }
    if (!item->furniture) {
        return;
    }
    fill_shape(item);
    DEFAULT_FIELD(item, passable_when_opened,
                  item->has_max_uses && item->n_effects == 0 && !item->has_behavior);
    uint32_t modes = item_def_behaves_as(item, BEHAVIOR(DICE)) ? DICE_FACES : SWITCH_MODES;
    DEFAULT_FIELD(item, modes, item->n_heights > 0 ? (uint32_t)item->n_heights : modes);
    item->has_modes = item->has_behavior; /* Or it would be read back as a toggle. */
}

void defaults_fill_rents(const filler_t *filler, Warren__ItemDef *const *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (item_def_behaves_as(items[i], BEHAVIOR(RENTABLE))) {
            fill_rent(filler, items[i]);
        }
    }
}

void defaults_join_pairs(const filler_t *filler)
{
    for (size_t i = 0; i < filler->content->n_rooms; i++) {
        const Warren__RoomDef *room = filler->content->rooms[i];
        for (size_t j = 0; j < room->n_objects; j++) {
            const Warren__PlacementDef *pad = room->objects[j];
            const placement_site_t *other = catalog_find(filler->catalogs->placements, pad->pair);
            if (other != NULL) {
                ((Warren__PlacementDef *)other->def)->pair = pad->id;
            }
        }
    }
}
