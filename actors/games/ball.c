#include "actors/games/ball.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/objects/tasks.h"
#include "actors/room/direction.h"
#include "actors/room/story.h"

enum {
    TRIES_MAX = 4
};

/* For each heading: itself, and then its rebounds in order. A straight one only turns back. */
static const struct {
    size_t count;
    uint32_t headings[TRIES_MAX];
} tries[HEADINGS] = {
    {2, {0, 4}}, {4, {1, 7, 3, 5}}, {2, {2, 6}}, {4, {3, 5, 1, 7}},
    {2, {4, 0}}, {4, {5, 3, 7, 1}}, {2, {6, 2}}, {4, {7, 1, 5, 3}},
};

const Warren__Ball *ball_state(const entity_t *ball)
{
    static const Warren__Ball still = WARREN__BALL__INIT;
    return ball->record->state->ball != NULL ? ball->record->state->ball : &still;
}

static Warren__Ball *ball_edit(room_t *room, entity_t *ball)
{
    Warren__EntityState *state = entity_edit(room, ball);
    if (state->ball == NULL) {
        state->ball = record_copy(&ball_state(ball)->base);
    }
    return state->ball;
}

/* One who runs on behind the ball kicks it at each step, and that is told once. */
static void kick(room_t *room, entity_t *ball, entity_t *player, uint32_t heading, step_t *step)
{
    Warren__Ball *state = ball_edit(room, ball);
    bool is_dribble = state->tiles_left > 0 && state->heading == heading &&
                      g_strcmp0(state->kicker, player->record->id) == 0;
    record_set_text(&state->kicker, player->record->id);
    RECORD_SET(state, heading, heading);
    RECORD_SET(state, tiles_left, room_rules(room)->games->football->kick_tiles);
    tasks_set(room, ball, BALL_TASK_ROLL, step->now_ms, NULL);
    if (!is_dribble) {
        const char *direction = direction_name(heading_direction(heading));
        story_t story = {.kind = "kicked",
                         .pattern = "$A {kick|kicks} $I $W.",
                         .actor = player,
                         .thing = ball,
                         .words = direction,
                         .key = direction};
        story_tell(room, &story, step);
    }
}

void ball_use(deed_t *deed, entity_t *ball)
{
    if (deed->room->ground == NULL || entity_spot(ball) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It needs a floor to roll on.");
    } else if (tasks_find(ball, BALL_TASK_RETURN) != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Wait for the kickoff.");
    } else {
        const Warren__Spot *from = entity_spot(deed->player);
        tile_t to = tile_of(entity_spot(ball));
        uint32_t heading = tile_equals(tile_of(from), to) ? from->heading % HEADINGS
                                                          : tile_heading_to(tile_of(from), to);
        kick(deed->room, ball, deed->player, heading, deed->step);
    }
}

void ball_on_step_on(room_t *room, entity_t *ball, entity_t *being, step_t *step)
{
    if (entity_is_player(being) && tasks_find(ball, BALL_TASK_RETURN) == NULL) {
        kick(room, ball, being, entity_spot(being)->heading % HEADINGS, step);
    }
}

void ball_on_placed(room_t *room, entity_t *ball, step_t *step)
{
    ball_on_lifting(room, ball, step);
    if (entity_spot(ball) != NULL) {
        ball_edit(room, ball)->kickoff = record_copy(&entity_spot(ball)->base);
    }
}

void ball_on_lifting(room_t *room, entity_t *ball, step_t *step G_GNUC_UNUSED)
{
    ball_stop(room, ball);
    g_clear_pointer(&entity_edit(room, ball)->ball, record_free);
}

void ball_shape(const entity_t *ball G_GNUC_UNUSED, shape_t *shape)
{
    shape->supports = false;
}

char ball_glyph(const entity_t *ball)
{
    return ball->def->glyph == NULL ? 'o' : 0;
}

void ball_describe(const entity_t *ball, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    if (tasks_find(ball, BALL_TASK_RETURN) != NULL) {
        view->state = "out of play";
    } else {
        view->state = ball_state(ball)->tiles_left > 0 ? "rolling" : "at rest";
    }
}

static bool bears_a_ball(const summit_t *summit)
{
    return summit->supports && (summit->object == NULL || object_shape(summit->object).surface !=
                                                              WARREN__OBJECT__SURFACE__BLOCKED);
}

static bool find_next(const room_t *room, const entity_t *ball, uint32_t heading,
                      ball_way_hook_t hook, Warren__Spot *next)
{
    const Warren__Spot *here = entity_spot(ball);
    tile_t tile = tile_toward(tile_of(here), heading);
    summit_t summit = column_summit(room, tile, ball);
    ball_way_t way = hook != NULL ? hook(room, tile, heading) : BALL_WAY_USUAL;
    if (summit.height == FLOOR_NO_TILE || way == BALL_WAY_SHUT || layout_crowd_at(room, tile) > 0) {
        return false;
    }
    if (way == BALL_WAY_OPEN && summit.object != NULL) {
        summit = (summit_t){.height = entity_spot(summit.object)->z, .supports = true};
    }
    warren__spot__init(next);
    next->x = tile.x;
    next->y = tile.y;
    RECORD_SET(next, z, summit.height);
    RECORD_SET(next, heading, here->heading);
    return bears_a_ball(&summit) &&
           summit.height - here->z <= room_rules(room)->grid->step_max * FLOOR_STEPS_PER_UNIT;
}

bool ball_roll(room_t *room, entity_t *ball, ball_way_hook_t way, step_t *step)
{
    Warren__Ball *state = ball_edit(room, ball);
    uint32_t heading = state->heading % HEADINGS;
    bool can_roll = state->tiles_left > 0 && room_is_occupied(room) && room->ground != NULL &&
                    entity_spot(ball) != NULL;
    for (size_t i = 0; can_roll && i < tries[heading].count; i++) {
        Warren__Spot next;
        if (find_next(room, ball, tries[heading].headings[i], way, &next)) {
            state->heading = tries[heading].headings[i];
            state->tiles_left--;
            motion_put(room, ball, &next, WARREN__MOTION__MOVE__WAY__ROLL, step);
            return true;
        }
    }
    state->tiles_left = 0;
    return false;
}

static void tell_where(room_t *room, const entity_t *ball, const char *kind, const char *pattern,
                       step_t *step)
{
    const Warren__Spot *spot = entity_spot(ball);
    if (spot != NULL) {
        story_t story = {.kind = kind,
                         .pattern = pattern,
                         .thing = ball,
                         .words = arena_printf(step->scratch, "%d,%d", spot->x, spot->y)};
        story_tell(room, &story, step);
    }
}

void ball_roll_on(room_t *room, entity_t *ball, step_t *step)
{
    if (ball_state(ball)->tiles_left > 0) {
        tasks_set(room, ball, BALL_TASK_ROLL, step->now_ms, NULL);
    } else {
        tell_where(room, ball, "ball_stopped", "$I stops at $W.", step);
    }
}

void ball_stop(room_t *room, entity_t *ball)
{
    tasks_cancel(room, ball, BALL_TASK_ROLL);
    tasks_cancel(room, ball, BALL_TASK_RETURN);
    ball_edit(room, ball)->tiles_left = 0;
}

void ball_return(room_t *room, entity_t *ball, step_t *step)
{
    ball_stop(room, ball);
    const Warren__Spot *kickoff = ball_state(ball)->kickoff;
    if (kickoff != NULL && room->ground != NULL) {
        summit_t summit = column_summit(room, tile_of(kickoff), ball);
        Warren__Spot spot = *kickoff;
        RECORD_SET(&spot, z, summit.height);
        if (bears_a_ball(&summit)) {
            motion_put(room, ball, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
        }
    }
    tell_where(room, ball, "kickoff", "$I is ready at $W.", step);
}

void ball_return_all(room_t *room, Warren__Object__Behavior kind, step_t *step)
{
    entity_list_t balls = entity_list_copy(layout_with_behavior(room, kind), step);
    for (size_t i = 0; i < balls.count; i++) {
        ball_return(room, balls.entities[i], step);
    }
}
