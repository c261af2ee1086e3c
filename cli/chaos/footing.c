#include "cli/chaos/footing.h"

#include "cli/load/footwork.h"

static bool is_trap(const Warren__ItemDef *def)
{
    bool is_plate = def->has_behavior && def->behavior == WARREN__OBJECT__BEHAVIOR__PRESSURE_PLATE;
    for (size_t i = 0; is_plate && i < def->n_effects; i++) {
        Warren__EffectDef__EffectCase effect = def->effects[i]->effect_case;
        if (effect == WARREN__EFFECT_DEF__EFFECT_GRANT_LOOT ||
            effect == WARREN__EFFECT_DEF__EFFECT_TELEPORT) {
            return true;
        }
    }
    return false;
}

GHashTable *footing_find_still_rooms(const world_t *world)
{
    const Warren__WorldFile *content = world_content(world);
    GHashTable *still = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < content->n_rooms; i++) {
        const Warren__RoomDef *room = content->rooms[i];
        for (size_t j = 0; j < room->n_objects; j++) {
            if (is_trap(world_item(world, room->objects[j]->template_))) {
                g_hash_table_add(still, room->id);
            }
        }
    }
    return still;
}

bool footing_try_a_step(const situation_t *situation, intent_t *intent)
{
    return footwork_aim_one_step(situation->outlook, intent);
}

static bool is_inside_a_booth(const outlook_t *outlook)
{
    const plot_t *plot = outlook_plot(outlook);
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_PADS); i++) {
        const sight_t *pad = outlook_at(outlook, SHELF_PADS, i);
        if (!pad->is_underfoot && plot_area_of(plot, pad->id) != NULL &&
            plot_is_within_reach(plot, pad->id, REACH_ON)) {
            return true;
        }
    }
    return false;
}

bool footing_is_excused(const outlook_t *outlook)
{
    intent_t step;
    return !outlook_is_teleporting(outlook) && !is_inside_a_booth(outlook) &&
           !footwork_aim_one_step(outlook, &step);
}
