/* A die. Its face is drawn only when it stops, in a durable step, so none is seen and then undone.
 */
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"
#include "actors/objects/tasks.h"
#include "actors/room/chance.h"

enum {
    DIE_ROLLING = -1,
    DIE_CLOSED = 0,
};

enum {
    TASK_STOP
};

static const char STILL_ROLLING[] = "It is still rolling.";

static bool is_rolling(const entity_t *die)
{
    return tasks_find(die, TASK_STOP) != NULL;
}

static int32_t face_of(const entity_t *die)
{
    return is_rolling(die) ? DIE_ROLLING : MAX(object_state(die)->mode, DIE_CLOSED);
}

static void use(deed_t *deed, entity_t *die)
{
    if (is_rolling(die)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", STILL_ROLLING);
        return;
    }
    int64_t rolls_ms = room_rules(deed->room)->furniture->dice_millis;
    tasks_set(deed->room, die, TASK_STOP, step_time_after(deed->step->now_ms, rolls_ms), NULL);
    story_t story = {
        .kind = "dice_thrown", .pattern = "$A {roll|rolls} $I.", .actor = deed->player};
    modes_change(deed->room, die, DIE_ROLLING, story, deed->step);
}

static void close_die(deed_t *deed, entity_t *die)
{
    if (face_of(die) <= DIE_CLOSED) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s",
                    is_rolling(die) ? STILL_ROLLING : "It is already closed.");
        return;
    }
    story_t story = {
        .kind = "dice_closed", .pattern = "$A {close|closes} $I.", .actor = deed->player};
    modes_change(deed->room, die, DIE_CLOSED, story, deed->step);
}

static void on_task(room_t *room, entity_t *die, const Warren__Task *task G_GNUC_UNUSED,
                    step_t *step)
{
    chance_t chance = chance_of_room(room);
    int32_t face = (int32_t)chance_between(&chance, 1, CLAMP(die->def->modes, 1, INT32_MAX));
    story_t story = {.kind = "dice_result", .pattern = "$I shows $N.", .amount = face};
    modes_change(room, die, face, story, step);
}

static const char *bars_lifting(const room_t *room G_GNUC_UNUSED, const entity_t *die,
                                const entity_t *player G_GNUC_UNUSED, step_t *step G_GNUC_UNUSED)
{
    return is_rolling(die) ? STILL_ROLLING : NULL;
}

static void describe(const entity_t *die, Warren__Object *view, step_t *step)
{
    RECORD_SET(view, mode, face_of(die));
    if (view->mode > DIE_CLOSED) {
        view->state = arena_printf(step->scratch, "showing %d", view->mode);
    } else {
        view->state = is_rolling(die) ? "rolling" : "closed";
    }
}

const behavior_t die_behavior = {
    .use = use,
    .close = close_die,
    .reach = REACH_AROUND,
    .describe = describe,
    .bars_lifting = bars_lifting,
    .on_task = on_task,
};
