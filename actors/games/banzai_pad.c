/* A pad sends whoever steps on it to another that is free. */
#include "actors/games/banzai.h"
#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/objects/tasks.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"

enum {
    TASK_SEND = 1
};

/* The jump is a task, so that the rest of the tile's furniture hears of the step first. */
static void on_step_on(room_t *room, entity_t *pad, entity_t *being, step_t *step)
{
    if (entity_is_player(being) && !walk_is_steered(being)) {
        tasks_set(room, pad, TASK_SEND, step->now_ms, being->record->id);
    }
}

static entity_list_t free_pads(const room_t *room, step_t *step)
{
    entity_list_t all = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__BANZAI_PAD);
    entity_list_t pads = {.entities = step_list(step, all.count)};
    for (size_t i = 0; i < all.count; i++) {
        const Warren__Spot *spot = entity_spot(all.entities[i]);
        column_t column = {0};
        if (spot != NULL && layout_crowd_at(room, tile_of(spot)) == 0) {
            column_read(room, tile_of(spot), &column);
        }
        if (column_nearest(&column, 0) != NULL) {
            pads.entities[pads.count++] = all.entities[i];
        }
    }
    return pads;
}

static void on_task(room_t *room, entity_t *pad, const Warren__Task *task, step_t *step)
{
    entity_t *player = room_player(room, task->who);
    if (room->ground == NULL || !entity_is_present(player) || walk_is_steered(player) ||
        !walk_is_within_reach(room, player, pad, REACH_ON)) {
        return;
    }
    entity_list_t pads = free_pads(room, step);
    if (pads.count == 0) {
        return;
    }
    chance_t chance = chance_of_room(room);
    entity_t *other = pads.entities[chance_below(&chance, pads.count)];
    const Warren__Spot *at = entity_spot(other);
    Warren__Spot spot = motion_footing(room, tile_of(at), at->z, entity_spot(player)->heading);
    walk_stop(room, player, step);
    motion_step(room, player, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
    tasks_cancel(room, other, TASK_SEND);
    story_t story = {.kind = "flung",
                     .pattern = "$I flings $A to $W.",
                     .actor = player,
                     .thing = pad,
                     .words = arena_printf(step->scratch, "%d,%d", spot.x, spot.y)};
    story_tell(room, &story, step);
}

static void describe(const entity_t *pad G_GNUC_UNUSED, Warren__Object *view,
                     step_t *step G_GNUC_UNUSED)
{
    view->state = "leading to any other";
}

const behavior_t banzai_pad_behavior = {
    .describe = describe,
    .bars_lifting = game_bars_lifting,
    .on_step_on = on_step_on,
    .on_task = on_task,
};
