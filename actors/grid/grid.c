#include "actors/grid/grid.h"

#include "actors/grid/column.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/objects/behavior.h"
#include "actors/objects/tasks.h"
#include "actors/population/creature.h"
#include "messages/address.h"

/* Rooms tick at different moments of the period, so that a worker's load is even. */
int64_t grid_tick_from(const room_t *room, int64_t at_ms)
{
    if (at_ms == STEP_NEVER) {
        return STEP_NEVER;
    }
    int64_t tick_ms = room_rules(room)->grid->tick_millis;
    int64_t phase_ms = (int64_t)(address_hash(room->id) % (uint64_t)tick_ms);
    int64_t from_ms = MAX(at_ms, room->ticked_at_ms + 1);
    return from_ms + (phase_ms - from_ms % tick_ms + tick_ms) % tick_ms;
}

/* What wants a tick at once gets the first after the change that made it so. */
static int64_t deadline_ms(const room_t *room)
{
    int64_t wanted_ms = room->first_task_at_ms;
    if (room_is_occupied(room)) {
        int64_t cycle_ms = walk_has_walkers(room) ? 0 : behaviors_cycle_at_ms(room);
        wanted_ms = MIN(wanted_ms, cycle_ms);
    }
    return grid_tick_from(room, MAX(wanted_ms, room->plan.made_at_ms));
}

static void tick(room_t *room, step_t *step)
{
    room->ticked_at_ms = step->now_ms;
    motion_gather(room);
    if (room_is_occupied(room)) {
        walk_advance_all(room, step);
    }
    tasks_run_due(room, step);
    if (room_is_occupied(room)) {
        behaviors_cycle(room, step);
    }
    motion_publish(room, step);
}

static void wake(room_t *room, step_t *step)
{
    if (step->now_ms >= deadline_ms(room)) {
        tick(room, step);
    }
}

static bool can_stand(const room_t *room, const Warren__Spot *spot)
{
    column_t column;
    column_read(room, tile_of(spot), &column);
    return column_nearest(&column, spot->z) != NULL;
}

static Warren__Spot spot_for_creature(const room_t *room, const entity_t *creature, bool is_new)
{
    const spawn_site_t *site = is_new ? creature_spawn_site(room, creature) : NULL;
    Warren__Spot wished =
        site != NULL ? motion_stated_spot(room, site->def->at, site->def->n_at) : room_entry(room);
    return motion_free_spot_near(room, tile_of(&wished));
}

/* A sleeper wakes where they lay down, if that is still there and free. */
static void on_arriving(room_t *room, entity_t *being, const passage_t *passage,
                        step_t *step G_GNUC_UNUSED)
{
    if (walk_is_under_way(being)) {
        g_clear_pointer(&entity_edit(room, being)->walk, record_free);
    }
    if (room->ground == NULL) {
        if (entity_spot(being) != NULL) {
            room_set_spot(room, being, NULL);
        }
        return;
    }
    Warren__Spot spot = room_entry(room);
    const Warren__Spot *old = entity_spot(being);
    if (entity_is_creature(being)) {
        spot = spot_for_creature(room, being, passage->way == WARREN__PASSAGE__WAY__SLEEP);
    } else if (old != NULL && can_stand(room, old) && !path_is_taken(room, tile_of(old))) {
        spot = motion_footing(room, tile_of(old), old->z, old->heading);
    }
    room_set_spot(room, being, &spot);
    room->beings_version++;
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step)
{
    if (room->ground != NULL) {
        tile_t tile = tile_of(entity_spot(being));
        motion_tread(room, being, NULL, &tile, step);
    }
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step)
{
    if (room->ground != NULL && entity_is_present(being)) {
        walk_stop(room, being, step);
        tile_t tile = tile_of(entity_spot(being));
        motion_tread(room, being, &tile, NULL, step);
    }
}

const family_t grid_family = {
    .on_arriving = on_arriving,
    .on_entered = on_entered,
    .on_leaving = on_leaving,
    .wake = wake,
    .deadline_ms = deadline_ms,
};
