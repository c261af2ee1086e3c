#include "cli/load/footwork.h"

enum {
    THINGS_COMPARED = 4,
    TILES_TRIED = 8,
    STROLL_TILES_MAX = 8, /* Across, and down. */
};

static const sight_t *pick(const situation_t *situation, shelf_t shelf)
{
    return outlook_pick(situation->outlook, shelf, situation->dice);
}

const sight_t *footwork_pick_near(const situation_t *situation, shelf_t shelf)
{
    const plot_t *plot = outlook_plot(situation->outlook);
    const sight_t *nearest = pick(situation, shelf);
    for (int i = 1; nearest != NULL && plot_here(plot) != NULL && i < THINGS_COMPARED; i++) {
        const sight_t *other = pick(situation, shelf);
        if (plot_steps_to(plot, other->id) < plot_steps_to(plot, nearest->id)) {
            nearest = other;
        }
    }
    return nearest;
}

static int32_t pick_around(GRand *dice, int32_t middle, int32_t limit)
{
    int32_t low = CLAMP(middle - STROLL_TILES_MAX, 0, limit - 1);
    return g_rand_int_range(dice, low, CLAMP(middle + STROLL_TILES_MAX + 1, low + 1, limit));
}

bool footwork_aim_stroll(const situation_t *situation, intent_t *intent)
{
    const plot_t *plot = outlook_plot(situation->outlook);
    const tile_t *here = plot_here(plot);
    for (int i = 0; here != NULL && i < TILES_TRIED; i++) {
        intent->tile.x = pick_around(situation->dice, here->x, plot_bounds(plot).width);
        intent->tile.y = pick_around(situation->dice, here->y, plot_bounds(plot).depth);
        if (plot_is_bare(plot, intent->tile)) {
            return true;
        }
    }
    return false;
}

bool footwork_aim_one_step(const outlook_t *outlook, intent_t *intent)
{
    const plot_t *plot = outlook_plot(outlook);
    for (uint32_t heading = 0; plot_here(plot) != NULL && heading < HEADINGS; heading++) {
        tile_t next = tile_toward(*plot_here(plot), heading);
        if (plot_is_bare(plot, next) && plot_has_clear_way(plot, area_of_tile(next), REACH_ON)) {
            *intent = (intent_t){.kind = ACTION_WALK, .tile = next};
            return true;
        }
    }
    return false;
}

/* Aims at a thing that has a place on the floor, and is not underfoot already. */
static const area_t *aim_onto(const situation_t *situation, shelf_t shelf, const char **id)
{
    const plot_t *plot = outlook_plot(situation->outlook);
    const sight_t *sight = pick(situation, shelf);
    if (sight == NULL || plot_is_within_reach(plot, sight->id, REACH_ON)) {
        return NULL;
    }
    *id = sight->id;
    return plot_area_of(plot, sight->id);
}

bool footwork_aim_ride(const situation_t *situation, intent_t *intent)
{
    const char *roller = NULL;
    const area_t *area = aim_onto(situation, SHELF_ROLLERS, &roller);
    if (area != NULL) {
        intent->tile = area->corner;
    }
    return area != NULL;
}

bool footwork_aim_sit(const situation_t *situation, intent_t *intent)
{
    return aim_onto(situation, SHELF_SEATS, &intent->target) != NULL;
}

bool footwork_aim_use(const situation_t *situation, intent_t *intent)
{
    const sight_t *toy = footwork_pick_near(situation, SHELF_TOYS);
    intent->target = toy != NULL ? toy->id : NULL;
    return toy != NULL && !toy->is_busy;
}

/* Tries a few for one that is free and sure to be reached, and else makes do. */
bool footwork_aim_teleport(const situation_t *situation, intent_t *intent)
{
    uint32_t count = outlook_count(situation->outlook, SHELF_PADS);
    for (uint32_t i = 0; i < MIN(count, THINGS_COMPARED); i++) {
        const sight_t *pad = pick(situation, SHELF_PADS);
        intent->target = pad->id;
        if (!pad->is_busy && footwork_can_teleport(situation->outlook, intent)) {
            break;
        }
    }
    return count > 0;
}

static bool can_get_to(const outlook_t *outlook, const area_t *goal, reach_t reach)
{
    return goal != NULL && !outlook_is_hampered(outlook) && !outlook_is_teleporting(outlook) &&
           !outlook_is_in_a_team(outlook) &&
           plot_has_clear_way(outlook_plot(outlook), *goal, reach);
}

bool footwork_can_walk(const outlook_t *outlook, const intent_t *intent)
{
    area_t goal = area_of_tile(intent->tile);
    return can_get_to(outlook, &goal, REACH_ON);
}

bool footwork_can_approach(const outlook_t *outlook, const intent_t *intent)
{
    return can_get_to(outlook, plot_area_of(outlook_plot(outlook), intent->target), REACH_AROUND);
}

bool footwork_can_sit(const outlook_t *outlook, const intent_t *intent)
{
    return can_get_to(outlook, plot_area_of(outlook_plot(outlook), intent->target), REACH_ON);
}

bool footwork_can_use(const outlook_t *outlook, const intent_t *intent)
{
    const sight_t *toy = outlook_find(outlook, SHELF_TOYS, intent->target);
    return toy != NULL && !toy->is_busy;
}

bool footwork_can_teleport(const outlook_t *outlook, const intent_t *intent)
{
    const sight_t *pad = outlook_find(outlook, SHELF_PADS, intent->target);
    if (pad == NULL || outlook_is_engaged(outlook) || outlook_is_hampered(outlook)) {
        return false;
    }
    const plot_t *plot = outlook_plot(outlook);
    const area_t *area = plot_area_of(plot, pad->id);
    if (area == NULL) {
        return true;
    }
    area_t way_in =
        pad->is_underfoot ? *area : area_of_tile(tile_toward(area->corner, pad->heading));
    return can_get_to(outlook, &way_in, REACH_ON) && (pad->is_underfoot || area_size(*area) == 1);
}

/* A pad's partner may be any other in the room. */
bool footwork_finds_pad_busy(const outlook_t *outlook)
{
    return outlook_is_teleporting(outlook) || outlook_busy_pad(outlook) != NULL;
}

const char *footwork_out_of_reach(const outlook_t *outlook, const intent_t *intent)
{
    const char *id = intent->target;
    reach_t reach = REACH_AROUND;
    switch (intent->kind) {
    case ACTION_GET:
    case ACTION_LOOT:
        break;
    case ACTION_GIVE:
        id = intent->other;
        break;
    case ACTION_ATTACK: /* Only neighbours are sure to see each other, unless they are fighting. */
        id = outlook_find(outlook, SHELF_ATTACKERS, id) == NULL ? id : NULL;
        break;
    case ACTION_USE: {
        const sight_t *toy = outlook_find(outlook, SHELF_TOYS, id);
        reach = toy != NULL ? toy->reach : reach;
        break;
    }
    default:
        return NULL;
    }
    return id == NULL || plot_is_within_reach(outlook_plot(outlook), id, reach) ? NULL : id;
}
