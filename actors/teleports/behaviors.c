/* The booth and the tile, as furniture. */
#include "actors/grid/walk.h"
#include "actors/teleports/pad.h"
#include "actors/teleports/phases.h"
#include "actors/teleports/sites.h"
#include "actors/teleports/teleports.h"
#include "actors/teleports/transit.h"

static void use(deed_t *deed, entity_t *pad)
{
    snag_t snag = transit_begin(deed->room, deed->player, pad, 0, deed->step);
    if (snag != SNAG_NONE) {
        deed_refuse(deed, snag_code(snag), "%s", snag_words(snag));
    }
}

static void describe(const entity_t *pad, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    int32_t mode = object_state(pad)->mode;
    if (mode == PAD_OPEN || mode == PAD_BUSY) {
        view->state = mode == PAD_OPEN ? "open" : "busy";
    } else {
        view->state = pad_state(pad)->name != NULL ? "idle" : "not paired";
    }
}

static void on_placed(room_t *room, entity_t *pad, step_t *step)
{
    pad_christen(room, pad);
    pad_sites_report_placed(room, pad, step);
}

/* One who is on the way here from the other pad learns of it at their next call. */
static void on_lifting(room_t *room, entity_t *pad, step_t *step)
{
    entity_t *rider = transit_rider(room, pad);
    if (rider != NULL) {
        transit_fail(room, rider, SNAG_PAD_MOVED, step);
    }
    pad_release(room, pad, step);
    pad_sites_report_lifted(room, pad, step);
}

/* Only a walker sets a tile off. Were rollers and logins to, a room could be built to hold a player
 * for ever. */
static void on_step_on(room_t *room, entity_t *pad, entity_t *being, step_t *step)
{
    if (!entity_is_awake(being) || !walk_is_under_way(being) || object_is_locked(pad)) {
        return;
    }
    uint32_t chained = 0;
    const Warren__Transit *transit = transit_of(being);
    if (transit != NULL) {
        chained = transit->chained + 1;
        if (transit->phase != WARREN__TRANSIT__PHASE__SETTLE || chained >= TRANSIT_CHAIN_MAX) {
            return;
        }
        transit_finish(room, being, step);
    }
    snag_t snag = transit_begin(room, being, pad, chained, step);
    if (snag != SNAG_NONE) {
        snag_tell(being, snag, step);
    }
}

static void on_walk_end(room_t *room, entity_t *pad, entity_t *being,
                        bool has_arrived G_GNUC_UNUSED, step_t *step)
{
    if (transit_rider(room, pad) == being) {
        pad_wake_at(room, pad, step->now_ms);
    }
}

/* A rider who is asleep was cut off by a restart, and has until the hold lapses to come back. */
static void on_task(room_t *room, entity_t *pad, const Warren__Task *task G_GNUC_UNUSED,
                    step_t *step)
{
    entity_t *rider = transit_rider(room, pad);
    if (rider != NULL && entity_is_awake(rider)) {
        phases_advance(room, rider, step);
    } else if (entity_is_present(rider)) {
        transit_fail(room, rider, SNAG_LAPSED, step);
    } else if (pad_holder(pad, step->now_ms) != NULL) {
        pad_wake_at(room, pad, pad_state(pad)->held_until_ms);
    } else if (rider != NULL) {
        transit_abandon(room, rider, step);
    } else {
        pad_release(room, pad, step);
    }
}

const behavior_t teleport_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .on_placed = on_placed,
    .on_lifting = on_lifting,
    .on_walk_end = on_walk_end,
    .on_task = on_task,
};

const behavior_t teleport_tile_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .on_placed = on_placed,
    .on_lifting = on_lifting,
    .on_step_on = on_step_on,
    .on_walk_end = on_walk_end,
    .on_task = on_task,
};
