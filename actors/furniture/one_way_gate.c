/* A turnstile. It always bars its tiles, and steers one player at a time from its front to its
 * back.
 *
 * Its task names who is crossing. The task watches them from tick to tick, as a crash ends a walk
 * without a word. */
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/objects/tasks.h"
#include "actors/room/direction.h"

enum {
    TASK_WATCH
};

static bool is_turning(const entity_t *gate)
{
    return tasks_find(gate, TASK_WATCH) != NULL;
}

static uint32_t way_through(const entity_t *gate)
{
    return (entity_spot(gate)->heading + HALF_TURN) % HEADINGS;
}

/* The tiles of the gate that lie straight ahead of `from`, and the one beyond. It is empty unless
 * `from` is at the front. */
static GArray *find_crossing(const entity_t *gate, tile_t from)
{
    GArray *tiles = g_array_new(false, false, sizeof(tile_t));
    area_t footprint = object_footprint(gate);
    tile_t tile = tile_toward(from, way_through(gate));
    if (area_is_reached(footprint, from, REACH_ON) || !area_is_reached(footprint, tile, REACH_ON)) {
        return tiles;
    }
    for (; area_is_reached(footprint, tile, REACH_ON);
         tile = tile_toward(tile, way_through(gate))) {
        g_array_append_val(tiles, tile);
    }
    return g_array_append_val(tiles, tile);
}

static const char *bars_crossing(const deed_t *deed, const entity_t *gate, const GArray *crossing)
{
    tile_t front = object_front(gate);
    if (is_turning(gate)) {
        return "Somebody is going through it.";
    }
    if (crossing->len == 0 && !layout_is_tile(deed->room, front)) {
        return "It turns only from its front, and there is no floor there.";
    }
    if (crossing->len == 0) {
        return arena_printf(deed->step->scratch, "It turns only from its front. Try 'walk %d %d'.",
                            front.x, front.y);
    }
    tile_t back = g_array_index(crossing, tile_t, crossing->len - 1);
    if (!path_is_open(deed->room, back, entity_spot(deed->player)->z)) {
        return "There is no room on its other side.";
    }
    return walk_bar(deed->room, deed->player, deed->step);
}

static void use(deed_t *deed, entity_t *gate)
{
    if (deed->room->ground == NULL || entity_spot(gate) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It leads nowhere here.");
        return;
    }
    g_autoptr(GArray) crossing = find_crossing(gate, tile_of(entity_spot(deed->player)));
    if (!deed_check(deed, bars_crossing(deed, gate, crossing))) {
        return;
    }
    walk_steer(deed->room, deed->player, (const tile_t *)(void *)crossing->data, crossing->len,
               gate, deed->step);
    tasks_set(deed->room, gate, TASK_WATCH, deed->step->now_ms, deed->player->record->id);
    story_t story = {
        .kind = "gate_opened", .pattern = "$A {push|pushes} through $I.", .actor = deed->player};
    modes_change(deed->room, gate, true, story, deed->step);
}

static void shut(room_t *room, entity_t *gate, step_t *step)
{
    tasks_cancel(room, gate, TASK_WATCH);
    object_set_mode(room, gate, false, step);
    story_tell(room, &(story_t){.kind = "gate_closed", .thing = gate}, step);
}

static void on_walk_end(room_t *room, entity_t *gate, entity_t *being, bool has_arrived,
                        step_t *step)
{
    const Warren__Spot *here = entity_spot(being);
    if (area_is_reached(object_footprint(gate), tile_of(here), REACH_ON)) {
        Warren__Spot front = motion_free_spot_near(room, object_front(gate));
        motion_step(room, being, &front, WARREN__MOTION__MOVE__WAY__JUMP, step);
    } else {
        motion_reseat(room, area_of_tile(tile_of(here)), step);
    }
    shut(room, gate, step);
    if (has_arrived) {
        walk_tell_of_place(room, being, "walk_end", "$A {come|comes} out at $W.", step);
    } else {
        walk_tell_of_place(room, being, "walk_blocked", "$A {are|is} turned back to $W.", step);
    }
}

static void on_task(room_t *room, entity_t *gate, const Warren__Task *task, step_t *step)
{
    const entity_t *being = room_entity(room, task->who);
    if (entity_is_present(being) && walk_is_steered(being)) {
        tasks_set(room, gate, TASK_WATCH, step->now_ms, task->who);
    } else {
        shut(room, gate, step);
    }
}

static const char *bars_lifting(const room_t *room G_GNUC_UNUSED, const entity_t *gate,
                                const entity_t *player G_GNUC_UNUSED, step_t *step G_GNUC_UNUSED)
{
    return is_turning(gate) ? "Somebody is going through it." : NULL;
}

static void describe(const entity_t *gate, Warren__Object *view, step_t *step)
{
    RECORD_SET(view, mode, is_turning(gate));
    if (is_turning(gate)) {
        view->state = "turning";
    } else if (object_is_placed(gate) && entity_spot(gate) != NULL) {
        view->state = arena_printf(step->scratch, "leading %s",
                                   direction_name(heading_direction(way_through(gate))));
    }
}

const behavior_t one_way_gate_behavior = {
    .use = use,
    .describe = describe,
    .bars_lifting = bars_lifting,
    .on_walk_end = on_walk_end,
    .on_task = on_task,
};
