#include "actors/furniture/roller_pace.h"

#include "actors/estates/rights.h"
#include "actors/furniture/basics.h"
#include "actors/grid/grid.h"
#include "actors/room/story.h"

#include <inttypes.h>

enum {
    SPEED_OFF = -1,
    SPEED_SLOWEST = 20,
};

static int32_t speed_of(const room_t *room)
{
    int32_t speed = room_rules(room)->furniture->roller_speed;
    if (room->state->has_roller_speed) {
        speed = room->state->roller_speed;
    } else if (room->def != NULL && room->def->has_roller_speed) {
        speed = room->def->roller_speed;
    }
    return CLAMP(speed, SPEED_OFF, SPEED_SLOWEST);
}

int64_t roller_pace_period_ms(const room_t *room)
{
    int32_t speed = speed_of(room);
    return speed == SPEED_OFF ? 0 : MAX(speed, 1) * room_rules(room)->grid->tick_millis;
}

/* A room that has just loaded has no plan yet. Rooms differ in which of their ticks is the beat. */
int64_t roller_pace_next_beat_ms(const room_t *room)
{
    int64_t period_ms = roller_pace_period_ms(room);
    if (period_ms == 0 || room->plan.made_at_ms == 0) {
        return STEP_NEVER;
    }
    int64_t tick_ms = room_rules(room)->grid->tick_millis;
    int64_t phase_ms = (grid_tick_from(room, 0) % tick_ms +
                        g_str_hash(room->id) % (period_ms / tick_ms) * tick_ms);
    int64_t from_ms = room->plan.made_at_ms + 1;
    return from_ms + (phase_ms - from_ms % period_ms + period_ms) % period_ms;
}

static char *describe_speed(const room_t *room, step_t *step)
{
    if (speed_of(room) == SPEED_OFF) {
        return "off";
    }
    return arena_printf(step->scratch, "at speed %d: a move every %" PRId64 " ms", speed_of(room),
                        roller_pace_period_ms(room));
}

static void set_speed(deed_t *deed, int32_t speed)
{
    Warren__RoomState *state = room_edit(deed->room);
    RECORD_SET(state, roller_speed, speed);
    deed->step->is_durable = true;
    story_t story = {.kind = "roller_speed",
                     .pattern = "$A {set|sets} the rollers $W.",
                     .actor = deed->player,
                     .amount = speed,
                     .words = describe_speed(deed->room, deed->step)};
    story_tell(deed->room, &story, deed->step);
}

void verb_rollers(deed_t *deed)
{
    const char *text = deed->action.text;
    gint64 speed = SPEED_OFF;
    if (deed->room->ground == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Rollers need a room with a floor.");
    } else if (text == NULL) {
        deed->reply.message = arena_printf(deed->step->scratch, "The rollers here are %s.",
                                           describe_speed(deed->room, deed->step));
    } else if (!rights_has(deed->room, deed->player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You need rights in this room to do that.");
    } else if (g_ascii_strcasecmp(text, "off") != 0 &&
               !g_ascii_string_to_signed(text, 10, SPEED_OFF, SPEED_SLOWEST, &speed, NULL)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                    "A speed is the ticks between moves, from 0 to %d; or 'off'.", SPEED_SLOWEST);
    } else {
        set_speed(deed, (int32_t)speed);
    }
}
