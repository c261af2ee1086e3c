#include "actors/room/plan.h"

#include "actors/room/family.h"
#include "actors/room/places.h"
#include "actors/room/presence.h"
#include "actors/room/travel.h"
#include "actors/room/window.h"

static int64_t refresh_at_ms(const room_t *room)
{
    return room_is_occupied(room) ? MIN(room->recheck_at_ms, window_ends_at_ms(room)) : STEP_NEVER;
}

/* A stored alarm that is too early only costs a wake, so it is left until it has rung. */
static void set_alarm(plan_t *plan, int64_t wanted_ms, int64_t now_ms)
{
    bool has_rung = plan->alarm_at_ms <= now_ms;
    if (wanted_ms < plan->alarm_at_ms || (has_rung && wanted_ms != plan->alarm_at_ms)) {
        plan->alarm_at_ms = wanted_ms;
        plan->is_alarm_changed = true;
    }
}

void plan_update(room_t *room, const step_t *step)
{
    plan_t *plan = &room->plan;
    if (!plan->is_stale) {
        return;
    }
    plan->is_stale = false;
    plan->made_at_ms = step->now_ms;
    int64_t alarm_ms = families_alarm_ms(room);
    int64_t deadline_ms = families_deadline_ms(room);
    int64_t presence_ms = presence_deadline_ms(room);
    int64_t refresh_ms = refresh_at_ms(room);
    plan->due_at_ms = MIN(MIN(alarm_ms, deadline_ms), MIN(presence_ms, refresh_ms));
    set_alarm(plan, alarm_ms, step->now_ms);
}

void plan_wake(room_t *room, step_t *step)
{
    travel_wake(room, step);
    places_expire(room, step->now_ms);
    presence_wake_timers(room, step);
    if (step->now_ms >= refresh_at_ms(room)) {
        window_refresh(room, step);
    }
    families_wake(room, step);
    room->plan.is_stale = true;
}

int64_t plan_deadline_ms(const room_t *room)
{
    int64_t travel_ms = travel_deadline_ms(room);
    int64_t places_ms = places_deadline_ms(room);
    return MIN(room->plan.due_at_ms, MIN(travel_ms, places_ms));
}
