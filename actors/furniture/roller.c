/* Rollers. A cycle finds the loads, settles which of them move, and only then moves anything.
 *
 * A roller's tasks are the step-off and step-on events that it owes for its riders, one for each of
 * its tiles, by the tile's place in its footprint. */
#include "actors/furniture/basics.h"
#include "actors/furniture/roller_pace.h"
#include "actors/furniture/traffic.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/objects/tasks.h"
#include "actors/room/direction.h"
#include "actors/room/story.h"

enum {
    RIDE_PAUSE_CYCLES = 2 /* After a longer wait, a rider is told again. */
};

typedef struct {
    entity_t *entity;
    Warren__Spot to;
    const berth_t *berth; /* A rider's. */
} shift_t;

static const char *name_heading(uint32_t heading)
{
    return direction_name(heading_direction(heading % HEADINGS));
}

static shift_t plan_shift(entity_t *entity, const load_t *load, int32_t rise)
{
    shift_t shift = {.entity = entity, .to = *entity_spot(entity)};
    tile_t tile = tile_toward(tile_of(&shift.to), load->heading);
    shift.to.x = tile.x;
    shift.to.y = tile.y;
    RECORD_SET(&shift.to, z, MAX(shift.to.z, load->top) + rise);
    return shift;
}

static void plan_load(const loads_t *loads, const load_t *load, GArray *things, GArray *riders)
{
    int32_t rise = load->moves_things ? traffic_rise(loads, load) : 0;
    for (guint i = 0; load->moves_things && i < load->things->len; i++) {
        shift_t shift = plan_shift(load->things->pdata[i], load, rise);
        g_array_append_val(things, shift);
    }
    for (guint i = 0; load->moves_riders && i < load->berths->len; i++) {
        const berth_t *berth = load->berths->pdata[i];
        if (berth->rider != NULL) {
            shift_t shift = plan_shift(berth->rider, load, rise);
            shift.berth = berth;
            if (!load->moves_things) {
                shift.to.z = traffic_height_ahead(loads, berth);
            }
            g_array_append_val(riders, shift);
        }
    }
}

/* Only the start and the end of a ride are put into words. */
static void tell_rider(const room_t *room, const shift_t *shift, step_t *step)
{
    entity_t *rider = shift->entity;
    int64_t pause_ms = RIDE_PAUSE_CYCLES * roller_pace_period_ms(room);
    bool is_new = step->now_ms - rider->carried_at_ms > pause_ms;
    story_t story = {.actor = rider};
    rider->carried_at_ms = step->now_ms;
    if (loads_roller_at(room, tile_of(&shift->to)) == NULL) {
        rider->carried_at_ms = 0;
        story.kind = "ride_end";
        story.pattern = "A roller sets $A down at $W.";
        story.words = arena_printf(step->scratch, "%d,%d", shift->to.x, shift->to.y);
        story_tell_only(rider, &story, step);
    } else if (is_new) {
        story.kind = "ride_start";
        story.pattern = "A roller carries $A $W.";
        story.words = name_heading(shift->berth->load->heading);
        story_tell_only(rider, &story, step);
    }
}

static bool feels_steps(const room_t *room, tile_t tile)
{
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count; i++) {
        const behavior_t *behavior = behavior_of(things.entities[i]);
        if (behavior->on_step_on != NULL || behavior->on_step_off != NULL) {
            return true;
        }
    }
    return false;
}

/* A rider who has since gone elsewhere has only stepped off. */
static void on_task(room_t *room, entity_t *roller, const Warren__Task *task, step_t *step)
{
    entity_t *rider = room_entity(room, task->who);
    if (!entity_is_present(rider) || entity_spot(rider) == NULL || entity_spot(roller) == NULL) {
        return;
    }
    tile_t from = area_tile(object_footprint(roller), (int32_t)task->purpose);
    tile_t to = tile_toward(from, entity_spot(roller)->heading);
    bool is_there = tile_equals(to, tile_of(entity_spot(rider)));
    motion_tread(room, rider, &from, is_there ? &to : NULL, step);
}

/* Where no roller can keep the task, the furniture hears at once. */
static void owe_steps(room_t *room, const shift_t *shift, step_t *step)
{
    const berth_t *berth = shift->berth;
    tile_t to = tile_of(&shift->to);
    if (!feels_steps(room, berth->tile) && !feels_steps(room, to)) {
        return;
    }
    if (berth->roller != NULL && entity_spot(berth->roller)->heading == berth->load->heading) {
        area_t footprint = object_footprint(berth->roller);
        uint32_t part = (uint32_t)((berth->tile.y - footprint.corner.y) * footprint.width +
                                   berth->tile.x - footprint.corner.x);
        int64_t delay_ms = room_rules(room)->furniture->roller_step_millis;
        if (tasks_find(berth->roller, part) == NULL) {
            tasks_set(room, berth->roller, part, step_time_after(step->now_ms, delay_ms),
                      shift->entity->record->id);
            return;
        }
    }
    motion_tread(room, shift->entity, &berth->tile, &to, step);
}

static void carry_riders(room_t *room, GArray *riders, step_t *step)
{
    for (guint i = 0; i < riders->len; i++) {
        shift_t *shift = &g_array_index(riders, shift_t, i);
        shift->to = motion_footing(room, tile_of(&shift->to), shift->to.z, shift->to.heading);
        motion_put(room, shift->entity, &shift->to, WARREN__MOTION__MOVE__WAY__ROLL, step);
        tell_rider(room, shift, step);
    }
    for (guint i = 0; i < riders->len; i++) {
        const shift_t *shift = &g_array_index(riders, shift_t, i);
        if (entity_is_present(shift->entity)) {
            owe_steps(room, shift, step);
        }
    }
}

/* Those who stayed behind, when what they stood on left. */
static void reseat_stragglers(room_t *room, const load_t *load, step_t *step)
{
    for (guint i = 0; load->moves_things && i < load->berths->len; i++) {
        const berth_t *berth = load->berths->pdata[i];
        if (berth->rider == NULL || !load->moves_riders) {
            motion_reseat(room, area_of_tile(berth->tile), step);
        }
    }
}

static void cycle(room_t *room, entity_list_t rollers, step_t *step)
{
    g_autoptr(loads_t) loads = loads_find(room, rollers);
    if (!traffic_settle(loads)) {
        return;
    }
    g_autoptr(GArray) things = g_array_new(false, false, sizeof(shift_t));
    g_autoptr(GArray) riders = g_array_new(false, false, sizeof(shift_t));
    for (guint i = 0; i < loads->list->len; i++) {
        plan_load(loads, loads->list->pdata[i], things, riders);
    }
    for (guint i = 0; i < things->len; i++) {
        const shift_t *shift = &g_array_index(things, shift_t, i);
        motion_put(room, shift->entity, &shift->to, WARREN__MOTION__MOVE__WAY__ROLL, step);
    }
    carry_riders(room, riders, step);
    for (guint i = 0; i < loads->list->len; i++) {
        reseat_stragglers(room, loads->list->pdata[i], step);
    }
}

/* Within a tick, the cycle itself finds out whether anything can move. */
static int64_t cycle_at_ms(const room_t *room, entity_list_t rollers)
{
    int64_t beat_ms = room->ground != NULL ? roller_pace_next_beat_ms(room) : STEP_NEVER;
    if (beat_ms == STEP_NEVER || room->moves != NULL) {
        return beat_ms;
    }
    g_autoptr(loads_t) loads = loads_find(room, rollers);
    return traffic_settle(loads) ? beat_ms : STEP_NEVER;
}

/* What it owes is for the tiles that it is leaving. */
static void on_lifting(room_t *room, entity_t *roller, step_t *step)
{
    while (object_state(roller)->n_tasks > 0) {
        Warren__Task *task = record_copy(&object_state(roller)->tasks[0]->base);
        tasks_cancel(room, roller, task->purpose);
        on_task(room, roller, task, step);
        record_free(task);
    }
}

static void describe(const entity_t *roller, Warren__Object *view, step_t *step)
{
    if (object_is_placed(roller) && entity_spot(roller) != NULL) {
        view->state =
            arena_printf(step->scratch, "running %s", name_heading(entity_spot(roller)->heading));
    }
}

static char glyph(const entity_t *roller)
{
    static const char arrows[HEADINGS + 1] = "^/>\\v/<\\";
    return roller->def->glyph == NULL ? arrows[entity_spot(roller)->heading % HEADINGS] : '\0';
}

const behavior_t roller_behavior = {
    .glyph = glyph,
    .describe = describe,
    .on_lifting = on_lifting,
    .on_task = on_task,
    .cycle_at_ms = cycle_at_ms,
    .cycle = cycle,
};
