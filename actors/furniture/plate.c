/* A pressure plate is down while anybody is on it. Each change waits out the debounce. */
#include "actors/furniture/basics.h"
#include "actors/grid/layout.h"
#include "actors/interactables/interaction.h"
#include "actors/objects/tasks.h"
#include "actors/room/story.h"

enum {
    TASK_PRESS,  /* Somebody has been on it for long enough, even if they have now walked on. */
    TASK_SETTLE, /* It goes by who is on it at the time. */
};

static bool is_down(const entity_t *plate)
{
    return object_state(plate)->mode == 1;
}

static bool is_trodden(const room_t *room, const entity_t *plate)
{
    area_t footprint = entity_spot(plate) != NULL ? object_footprint(plate) : (area_t){0};
    for (int32_t i = 0; i < area_size(footprint); i++) {
        if (layout_crowd_at(room, area_tile(footprint, i)) > 0) {
            return true;
        }
    }
    return false;
}

static void debounce(room_t *room, entity_t *plate, uint32_t purpose, const char *who, step_t *step)
{
    int64_t delay_ms = room_rules(room)->furniture->plate_millis;
    tasks_set(room, plate, purpose, step_time_after(step->now_ms, delay_ms), who);
}

static void press(room_t *room, entity_t *plate, entity_t *being, step_t *step)
{
    if (is_down(plate) || !entity_is_present(being)) {
        return;
    }
    object_set_mode(room, plate, 1, step);
    story_t story = {
        .kind = "plate_pressed", .pattern = "$I sinks under $A.", .actor = being, .thing = plate};
    story_tell(room, &story, step);
    if (entity_is_player(being)) {
        interaction_trigger(room, plate, being, step);
    }
}

static void settle(room_t *room, entity_t *plate, step_t *step)
{
    if (is_trodden(room, plate)) {
        entity_list_t beings = layout_beings_in(room, object_footprint(plate), step);
        press(room, plate, beings.entities[0], step);
    } else if (is_down(plate)) {
        object_set_mode(room, plate, 0, step);
        story_t story = {.kind = "plate_released", .pattern = "$I rises.", .thing = plate};
        story_tell(room, &story, step);
    }
}

static void on_step_on(room_t *room, entity_t *plate, entity_t *being, step_t *step)
{
    if (tasks_find(plate, TASK_PRESS) == NULL) {
        debounce(room, plate, TASK_PRESS, being->record->id, step);
    }
}

static void on_step_off(room_t *room, entity_t *plate, entity_t *being G_GNUC_UNUSED, step_t *step)
{
    const Warren__Task *pending = tasks_find(plate, TASK_PRESS);
    if (pending != NULL && pending->at_ms > step->now_ms) {
        tasks_cancel(room, plate, TASK_PRESS);
    }
    debounce(room, plate, TASK_SETTLE, NULL, step);
}

static void on_task(room_t *room, entity_t *plate, const Warren__Task *task, step_t *step)
{
    if (task->purpose == TASK_PRESS) {
        press(room, plate, room_entity(room, task->who), step);
    } else {
        settle(room, plate, step);
    }
}

/* Nobody steps on or off when a crash sends players away, or the plate itself is moved. */
static bool is_out_of_step(const room_t *room, const entity_t *plate)
{
    return object_state(plate)->n_tasks == 0 && is_down(plate) != is_trodden(room, plate);
}

static int64_t cycle_at_ms(const room_t *room, entity_list_t plates)
{
    for (size_t i = 0; i < plates.count; i++) {
        if (is_out_of_step(room, plates.entities[i])) {
            return 0;
        }
    }
    return STEP_NEVER;
}

static void cycle(room_t *room, entity_list_t plates, step_t *step)
{
    for (size_t i = 0; i < plates.count; i++) {
        if (is_out_of_step(room, plates.entities[i])) {
            debounce(room, plates.entities[i], TASK_SETTLE, NULL, step);
        }
    }
}

static void on_lifting(room_t *room, entity_t *plate, step_t *step G_GNUC_UNUSED)
{
    tasks_cancel(room, plate, TASK_PRESS);
    tasks_cancel(room, plate, TASK_SETTLE);
    Warren__ObjectState *state = object_edit(room, plate);
    RECORD_CLEAR(state, mode);
}

static void use(deed_t *deed, entity_t *plate)
{
    const Warren__Spot *spot = entity_spot(plate);
    if (spot == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It works only in a room with a floor.");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It needs your weight. Try 'walk %d %d'.",
                    spot->x, spot->y);
    }
}

static void describe(const entity_t *plate, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    RECORD_SET(view, mode, is_down(plate));
    view->state = is_down(plate) ? "down" : "up";
}

const behavior_t plate_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .on_lifting = on_lifting,
    .on_step_on = on_step_on,
    .on_step_off = on_step_off,
    .on_task = on_task,
    .cycle_at_ms = cycle_at_ms,
    .cycle = cycle,
};
