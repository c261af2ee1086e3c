/* A firework. It is spent for as long as it has its task. */
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"
#include "actors/objects/tasks.h"
#include "messages/duration.h"

#include <inttypes.h>

enum {
    FIREWORK_CHARGED = 1,
    FIREWORK_EXPLODING = 2,
};

enum {
    TASK_RECHARGE
};

static int64_t recharge_ms(const room_t *room, const entity_t *firework)
{
    if (object_state(firework)->has_recharge_ms) {
        return object_state(firework)->recharge_ms;
    }
    return firework->def->has_recharge_millis ? firework->def->recharge_millis
                                              : room_rules(room)->furniture->recharge_millis;
}

static void use(deed_t *deed, entity_t *firework)
{
    int64_t now_ms = deed->step->now_ms;
    const Warren__Task *task = tasks_find(firework, TASK_RECHARGE);
    if (task == NULL) {
        int64_t ready_ms = step_time_after(now_ms, recharge_ms(deed->room, firework));
        tasks_set(deed->room, firework, TASK_RECHARGE, ready_ms, NULL);
        story_t story = {.kind = "firework_fired",
                         .pattern = "$A {set|sets} off $I, which bursts overhead.",
                         .actor = deed->player};
        modes_change(deed->room, firework, FIREWORK_EXPLODING, story, deed->step);
    } else if (task->at_ms == STEP_NEVER) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is spent.");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "It is recharging. Try again in %" PRId64 " s.",
                    duration_seconds_left(MAX(task->at_ms - now_ms, 1)));
    }
}

/* This needs no commit: after a crash the task is due again. */
static void on_task(room_t *room, entity_t *firework, const Warren__Task *task G_GNUC_UNUSED,
                    step_t *step)
{
    object_set_mode(room, firework, FIREWORK_CHARGED, step);
    story_t story = {
        .kind = "firework_charged", .pattern = "$I is charged again.", .thing = firework};
    story_tell(room, &story, step);
}

static void describe(const entity_t *firework, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    bool is_spent = tasks_find(firework, TASK_RECHARGE) != NULL;
    RECORD_SET(view, mode, is_spent ? FIREWORK_EXPLODING : FIREWORK_CHARGED);
    view->state = is_spent ? "spent" : "charged";
}

const behavior_t firework_behavior = {.use = use, .describe = describe, .on_task = on_task};
