#include "actors/games/football.h"

#include "actors/games/ball.h"
#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/games/view_game.h"
#include "actors/grid/layout.h"
#include "actors/objects/tasks.h"
#include "actors/room/story.h"

enum {
    COUNTER_LIMIT = 100
};

static entity_t *goal_at(const room_t *room, tile_t tile)
{
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count; i++) {
        if (object_is_a_placed(things.entities[i], WARREN__OBJECT__BEHAVIOR__FOOTBALL_GOAL)) {
            return things.entities[i];
        }
    }
    return NULL;
}

/* A goal's mouth is the side that it faces. */
static ball_way_t way_into(const room_t *room, tile_t tile, uint32_t heading)
{
    const entity_t *goal = goal_at(room, tile);
    if (goal == NULL) {
        return BALL_WAY_USUAL;
    }
    uint32_t inward = (entity_spot(goal)->heading + HALF_TURN) % HEADINGS;
    uint32_t turn = (heading + HEADINGS - inward) % HEADINGS;
    return turn <= 1 || turn == HEADINGS - 1 ? BALL_WAY_OPEN : BALL_WAY_SHUT;
}

static bool count_goal(room_t *room, Warren__Team team)
{
    if (team == 0 || game_of_room(room) != &football_game ||
        match_state(room)->phase == WARREN__GAME_VIEW__PHASE__PAUSED) {
        return false;
    }
    if (g_strcmp0(match_state(room)->game, football_game.id) != 0) {
        match_clear_sides(room, &football_game);
    }
    Warren__Match__Side *side = match_edit_side(room, team);
    side->score = (side->score + 1) % COUNTER_LIMIT;
    return true;
}

static void score(room_t *room, entity_t *ball, const entity_t *goal, step_t *step)
{
    int64_t wait_ms = room_rules(room)->games->football->kickoff_millis;
    ball_stop(room, ball);
    tasks_set(room, ball, BALL_TASK_RETURN, step_time_after(step->now_ms, wait_ms), NULL);
    entity_t *kicker = room_player(room, ball_state(ball)->kicker);
    story_t story = {.kind = "goal",
                     .pattern = "$I goes in, but that does not count.",
                     .actor = entity_is_present(kicker) ? kicker : NULL,
                     .thing = ball};
    if (count_goal(room, team_of_piece(goal))) {
        story.key = team_name(team_of_piece(goal));
        story.pattern = story.actor != NULL ? "$A {score|scores} for $W" : "A goal for $W";
        story.words =
            arena_printf(step->scratch, "%s! %s", story.key, view_game_scores(room, step));
        story.game = view_game(room, step);
    }
    story_tell(room, &story, step);
}

static void on_task(room_t *room, entity_t *ball, const Warren__Task *task, step_t *step)
{
    if (task->purpose == BALL_TASK_RETURN) {
        ball_return(room, ball, step);
        return;
    }
    bool has_moved = ball_roll(room, ball, way_into, step);
    const entity_t *goal = has_moved ? goal_at(room, tile_of(entity_spot(ball))) : NULL;
    if (goal != NULL) {
        score(room, ball, goal, step);
    } else {
        ball_roll_on(room, ball, step);
    }
}

static const behavior_t ball_behavior = {
    BALL_HOOKS,
    .on_task = on_task,
};

static void describe_goal(const entity_t *goal, Warren__Object *view, step_t *step)
{
    view->state = arena_printf(step->scratch, "scoring for %s", team_name(team_of_piece(goal)));
}

static const behavior_t goal_behavior = {
    .describe = describe_goal,
    .bars_lifting = game_bars_lifting,
};

static void on_start(room_t *room, step_t *step)
{
    entity_list_t goals = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__FOOTBALL_GOAL);
    for (size_t i = 0; i < goals.count; i++) {
        if (team_of_piece(goals.entities[i]) != 0) {
            match_edit_side(room, team_of_piece(goals.entities[i]));
        }
    }
    ball_return_all(room, WARREN__OBJECT__BEHAVIOR__FOOTBALL, step);
}

const game_t football_game = {
    .id = "football",
    .name = "Football",
    .hint = "Walk into the ball to kick it, or use it from next to it.",
    .pieces = {{WARREN__OBJECT__BEHAVIOR__FOOTBALL, &ball_behavior},
               {WARREN__OBJECT__BEHAVIOR__FOOTBALL_GOAL, &goal_behavior}},
    .on_start = on_start,
};
