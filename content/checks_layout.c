/* Where things stand on a room's floor. */
#include "content/checks.h"

enum {
    PILE_UNITS_MAX = 1000 /* The top of anything that a room starts with. */
};

typedef struct {
    const checker_t *checker;
    const Warren__RoomDef *room;
    const floor_t *floor; /* NULL if the room has none. */
    int32_t *tops;        /* Of each tile, with the objects so far, in steps. */
    bool has_entry;
} survey_t;

typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t depth;
} footprint_t;

/* Whether the list `*at` is a tile. It is reported if it is given and is not. */
static bool check_position(const survey_t *survey, uint32_t *const *at, size_t count,
                           const char *key)
{
    problems_t *problems = survey->checker->problems;
    const floor_t *floor = survey->floor;
    if (count == 0 || !problems_is_sound(problems, at)) {
        return false;
    }
    if (floor == NULL) {
        problems_add_at(problems, at, "%s: needs a room with a floor", key);
        return false;
    }
    if (count != AXIS_COUNT) {
        problems_add_at(problems, at, "%s: must be two numbers, [x, y]", key);
        return false;
    }
    uint32_t x = (*at)[AXIS_X];
    uint32_t y = (*at)[AXIS_Y];
    if (x >= (uint32_t)floor->width || y >= (uint32_t)floor->depth) {
        problems_add_at(problems, at, "%s: %u,%u is off the floor, which runs from 0,0 to %d,%d",
                        key, x, y, floor->width - 1, floor->depth - 1);
        return false;
    }
    if (floor_height(floor, (int32_t)x, (int32_t)y) == FLOOR_NO_TILE) {
        problems_add_at(problems, at, "%s: the floor has no tile at %u,%u", key, x, y);
        return false;
    }
    return true;
}

/* The objects of one rectangle share the numbers of its `to`, and so one problem. */
static const void *blame(const Warren__PlacementDef *placement)
{
    return placement->n_to > 0 ? (const void *)placement->to : &placement->at;
}

static bool check_level(const survey_t *survey, const Warren__PlacementDef *placement,
                        footprint_t area)
{
    int32_t level = floor_height(survey->floor, area.x, area.y);
    for (int32_t i = 0; i < area.width * area.depth; i++) {
        int32_t x = area.x + i % area.width;
        int32_t y = area.y + i / area.width;
        int32_t height = floor_height(survey->floor, x, y);
        if (height != level) {
            problems_add_at(survey->checker->problems, blame(placement),
                            "at: '%s' is %d by %d, and would cover %d,%d, which is %s",
                            placement->template_, area.width, area.depth, x, y,
                            height == FLOOR_NO_TILE ? "not a tile" : "at another height");
            return false;
        }
    }
    return true;
}

/* In steps. A height that is out of bounds, and has been reported, counts for nothing. */
static int32_t greatest_height(const Warren__ItemDef *item)
{
    double units = item->height;
    for (size_t i = 0; i < item->n_heights; i++) {
        units = MAX(units, item->heights[i]);
    }
    return units >= 0 && units <= OBJECT_HEIGHT_MAX ? floor_steps(units) : 0;
}

static int32_t *top_at(const survey_t *survey, footprint_t area, int32_t index)
{
    return &survey->tops[(area.y + index / area.width) * survey->floor->width + area.x +
                         index % area.width];
}

static void pile_up(const survey_t *survey, const Warren__PlacementDef *placement,
                    const Warren__ItemDef *item, footprint_t area)
{
    int32_t top = floor_height(survey->floor, area.x, area.y);
    for (int32_t i = 0; i < area.width * area.depth; i++) {
        top = MAX(top, *top_at(survey, area, i));
    }
    top += greatest_height(item);
    if (top > PILE_UNITS_MAX * FLOOR_STEPS_PER_UNIT) {
        problems_add_at(survey->checker->problems, blame(placement),
                        "at: makes a pile more than %d high", PILE_UNITS_MAX);
        return;
    }
    for (int32_t i = 0; i < area.width * area.depth; i++) {
        *top_at(survey, area, i) = top;
    }
}

static bool covers_entry(const survey_t *survey, footprint_t area)
{
    if (!survey->has_entry) {
        return false;
    }
    int32_t x = (int32_t)survey->room->entry[AXIS_X];
    int32_t y = (int32_t)survey->room->entry[AXIS_Y];
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.depth;
}

static bool has_sound_size(const Warren__ItemDef *item)
{
    return item->n_size == AXIS_COUNT && MIN(item->size[AXIS_X], item->size[AXIS_Y]) >= 1 &&
           MAX(item->size[AXIS_X], item->size[AXIS_Y]) <= OBJECT_SIDE_MAX;
}

static void check_footprint(const survey_t *survey, const Warren__PlacementDef *placement,
                            const Warren__ItemDef *item)
{
    bool is_sideways = placement->facing == WARREN__DIRECTION__EAST ||
                       placement->facing == WARREN__DIRECTION__WEST;
    footprint_t area = {(int32_t)placement->at[AXIS_X], (int32_t)placement->at[AXIS_Y],
                        (int32_t)item->size[is_sideways], (int32_t)item->size[!is_sideways]};
    if (!check_level(survey, placement, area)) {
        return;
    }
    if (item->surface == WARREN__OBJECT__SURFACE__BLOCKED && covers_entry(survey, area)) {
        problems_add_at(survey->checker->problems, blame(placement),
                        "at: '%s' blocks the room's entry, %u,%u; move it, or give another 'entry'",
                        item->id, survey->room->entry[AXIS_X], survey->room->entry[AXIS_Y]);
    }
    pile_up(survey, placement, item, area);
}

static void check_placement(const survey_t *survey, const Warren__PlacementDef *placement)
{
    problems_t *problems = survey->checker->problems;
    const Warren__ItemDef *item =
        catalog_find(survey->checker->catalogs->items, placement->template_);
    bool is_furniture = item != NULL && item->furniture;
    if (is_furniture && item->on_wall) {
        if (placement->n_at > 0) {
            problems_add_at(
                problems, blame(placement),
                "at: '%s' hangs on the wall; leave 'at' out, or give it 'on_wall: false'",
                item->id);
        }
    } else if (check_position(survey, &placement->at, placement->n_at, "at")) {
        if (is_furniture && survey->floor != NULL && has_sound_size(item)) {
            check_footprint(survey, placement, item);
        }
    } else if (is_furniture && survey->floor != NULL && placement->n_at == 0 &&
               problems_is_sound(problems, &placement->at)) {
        problems_add_at(problems, placement, "'%s' needs 'at', as the room has a floor", item->id);
    }
}

void checks_run_on_layout(const checker_t *checker, const Warren__RoomDef *room,
                          const floor_t *floor)
{
    size_t tiles = floor != NULL ? (size_t)floor->width * (size_t)floor->depth : 0;
    g_autofree int32_t *tops = g_new0(int32_t, tiles);
    survey_t survey = {checker, room, floor, tops, .has_entry = false};
    survey.has_entry = check_position(&survey, &room->entry, room->n_entry, "entry");
    for (size_t i = 0; i < room->n_objects; i++) {
        if (problems_is_sound(checker->problems, &room->objects[i]->to)) {
            check_placement(&survey, room->objects[i]);
        }
    }
    for (size_t i = 0; i < room->n_spawns; i++) {
        check_position(&survey, &room->spawns[i]->at, room->spawns[i]->n_at, "at");
    }
    for (size_t i = 0; i < room->n_loot; i++) {
        const Warren__LootDef *loot = room->loot[i];
        if (check_position(&survey, &loot->at, loot->n_at, "at") && loot->inside != NULL) {
            problems_add_at(checker->problems, &loot->at, "at: cannot be given with 'inside'");
        }
    }
}
