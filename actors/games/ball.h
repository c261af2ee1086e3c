/* What footballs and pucks share: a kick sends one rolling, a tile a tick, and it rebounds. */
#pragma once

#include "actors/games/game.h"
#include "actors/objects/behavior.h"

enum {
    BALL_TASK_ROLL = 1,
    BALL_TASK_RETURN, /* The ball cannot be kicked while it has this task. */
};

/* Whether a ball may enter the tile, whatever furniture is there; may not; or as that allows. */
typedef enum {
    BALL_WAY_USUAL,
    BALL_WAY_OPEN,
    BALL_WAY_SHUT,
} ball_way_t;

typedef ball_way_t (*ball_way_hook_t)(const room_t *room, tile_t tile, uint32_t heading);

const Warren__Ball *ball_state(const entity_t *ball); /* Never NULL. */

/* Hooks for the behavior. */
void ball_use(deed_t *deed, entity_t *ball);
void ball_on_step_on(room_t *room, entity_t *ball, entity_t *being, step_t *step);
void ball_on_placed(room_t *room, entity_t *ball, step_t *step);
void ball_on_lifting(room_t *room, entity_t *ball, step_t *step);
void ball_shape(const entity_t *ball, shape_t *shape);
char ball_glyph(const entity_t *ball);
void ball_describe(const entity_t *ball, Warren__Object *view, step_t *step);

/* All of a ball's behavior_t but `on_task`. */
#define BALL_HOOKS                                                                          \
    .use = ball_use, .reach = REACH_AROUND, .shape = ball_shape, .describe = ball_describe, \
    .glyph = ball_glyph, .bars_lifting = game_bars_lifting, .on_placed = ball_on_placed,    \
    .on_lifting = ball_on_lifting, .on_step_on = ball_on_step_on

/* For BALL_TASK_ROLL. The first returns whether the ball has moved; `way` may be NULL. The second
 * follows it, unless the ball is stopped instead. */
bool ball_roll(room_t *room, entity_t *ball, ball_way_hook_t way, step_t *step);
void ball_roll_on(room_t *room, entity_t *ball, step_t *step);

void ball_stop(room_t *room, entity_t *ball);

/* Stops it, and puts it back where it was placed, if it can still lie there. */
void ball_return(room_t *room, entity_t *ball, step_t *step);
void ball_return_all(room_t *room, Warren__Object__Behavior kind, step_t *step);
