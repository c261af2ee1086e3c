/* Rollers and furniture strewn at random, in a room that is driven directly. */
#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/objects/behavior.h"
#include "actors/room/chance.h"
#include "tests/actors/parlour.h"
#include "tests/support/suite.h"

enum {
    LAYOUTS = 300,
    CYCLES = 12,
    PIECES = 16,
    ROLLER_PERCENT = 80,
    EAST = 2,
};

TestSuite(roller_traffic, .timeout = TEST_TIMEOUT_S);

/* Only where it would lie flat on something that supports it. */
static void try_to_lay(room_t *room, const char *template, Warren__Spot spot, step_t *step)
{
    const Warren__ItemDef *def = world_item(room->world, template);
    area_t footprint = object_footprint_at(def, &spot);
    RECORD_SET(&spot, z, column_summit(room, footprint.corner, NULL).height);
    for (int32_t i = 0; i < area_size(footprint); i++) {
        summit_t summit = column_summit(room, area_tile(footprint, i), NULL);
        if (!summit.supports || summit.height != spot.z) {
            return;
        }
    }
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__RESET};
    object_set_up(room, item_create(room, def, 1, NULL, cause, step), &spot, step);
}

static Warren__Spot spot_at(const room_t *room, uint64_t index, uint64_t heading)
{
    tile_t tile = layout_tile(room, index);
    Warren__Spot spot = WARREN__SPOT__INIT;
    spot.x = tile.x;
    spot.y = tile.y;
    RECORD_SET(&spot, heading, (uint32_t)heading);
    return spot;
}

static void strew(room_t *room, chance_t *chance, step_t *step)
{
    static const char *const pieces[] = {"box", "plank", "plank", "die", "chair"};
    uint64_t tiles = (uint64_t)room->ground->width * (uint64_t)room->ground->depth;
    for (uint64_t tile = 1; tile < tiles; tile++) {
        uint64_t heading = chance_hits(chance, 50) ? EAST : chance_below(chance, HEADINGS);
        if (chance_hits(chance, ROLLER_PERCENT)) {
            const char *roller = chance_hits(chance, ROLLER_PERCENT) ? "roller" : "tall";
            try_to_lay(room, roller, spot_at(room, tile, heading), step);
        }
    }
    for (int i = 0; i < PIECES; i++) {
        const char *piece = pieces[chance_below(chance, G_N_ELEMENTS(pieces))];
        uint64_t tile = chance_below(chance, tiles);
        try_to_lay(room, piece, spot_at(room, tile, EAST * chance_below(chance, 2)), step);
    }
}

static void assert_no_overlap(const room_t *room, const entity_t *thing, uint64_t seed)
{
    area_t footprint = object_footprint(thing);
    shape_t shape = object_shape(thing);
    for (int32_t i = 0; i < area_size(footprint); i++) {
        entity_list_t others = layout_things_at(room, area_tile(footprint, i));
        bool is_sound = others.count > 0;
        for (size_t level = 0; level < others.count; level++) {
            shape_t other = object_shape(others.entities[level]);
            is_sound = is_sound && (others.entities[level] == thing || other.top <= shape.base ||
                                    other.base >= shape.top);
        }
        if (!is_sound) {
            cr_assert_fail("layout %d: %s overlaps or is off the floor", (int)seed,
                           entity_name(thing));
        }
    }
}

/* Returns how many things moved. */
static unsigned run_cycle(room_t *room, uint64_t seed, step_t *step)
{
    entity_list_t things = entity_list(&room->floor, step);
    g_autofree tile_t *before = g_new(tile_t, things.count);
    for (size_t i = 0; i < things.count; i++) {
        before[i] = tile_of(entity_spot(things.entities[i]));
    }
    room->plan.made_at_ms = step->now_ms;
    step->now_ms += CYCLE_MS;
    motion_gather(room);
    behaviors_cycle(room, step);
    motion_publish(room, step);
    unsigned moved = 0;
    for (size_t i = 0; i < things.count; i++) {
        tile_t after = tile_of(entity_spot(things.entities[i]));
        if (!tile_equals(before[i], after)) {
            moved++;
            cr_assert(area_is_reached(area_of_tile(before[i]), after, REACH_AROUND));
            assert_no_overlap(room, things.entities[i], seed);
        }
    }
    return moved;
}

static void try_layouts(const char *rules)
{
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){.furniture_rules = rules});
    setting_t setting = {.world = stage_world(parlour->stage)};
    unsigned moved = 0;
    for (uint64_t seed = 0; seed < LAYOUTS; seed++) {
        step_t step;
        step_init(&step, &setting);
        step.now_ms = stage_now_ms(parlour->stage);
        Warren__Rows rows = WARREN__ROWS__INIT;
        room_t *room = room_load(setting.world, "parlour", &rows);
        chance_t chance = chance_for(seed, "layout", 0);
        strew(room, &chance, &step);
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            moved += run_cycle(room, seed, &step);
        }
        room_free(room);
        step_destroy(&step);
    }
    cr_assert_gt(moved, LAYOUTS);
}

Test(roller_traffic, nothing_overlaps_or_skips_a_tile)
{
    try_layouts(NULL);
}

Test(roller_traffic, nothing_overlaps_when_rollers_push_onto_any)
{
    try_layouts("rollers_push_onto_any: true");
}
