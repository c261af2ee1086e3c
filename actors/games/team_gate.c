/* A step on a gate joins its team, or leaves it. */
#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/games/view_game.h"
#include "actors/grid/grid_verbs.h"
#include "actors/grid/walk.h"
#include "actors/room/story.h"

static bool is_full(const room_t *room, Warren__Team team, step_t *step)
{
    entity_list_t members = team_members(room, step);
    size_t count = 0;
    for (size_t i = 0; i < members.count; i++) {
        count += team_member(members.entities[i])->team == team;
    }
    return count >= TEAM_PLAYERS_MAX;
}

static void on_step_on(room_t *room, entity_t *gate, entity_t *being, step_t *step)
{
    Warren__Team team = team_of_piece(gate);
    if (team == 0 || !entity_is_player(being) || team_contestant(being) != NULL) {
        return;
    }
    bool leaves = team_member(being) != NULL && team_member(being)->team == team;
    story_t story = {.actor = being, .words = team_name(team), .key = team_name(team)};
    if (match_is_under_way(room) || (!leaves && is_full(room, team, step))) {
        story.kind = "team_refused";
        story.pattern = match_is_under_way(room) ? "The teams are fixed until the match is over."
                                                 : "The $W team is full.";
        story_tell_only(being, &story, step);
        return;
    }
    if (leaves) {
        team_leave(room, being);
    } else {
        team_join(room, being, team);
    }
    story.kind = leaves ? "team_left" : "team_joined";
    story.pattern = leaves ? "$A {leave|leaves} the $W team." : "$A {join|joins} the $W team.";
    story.game = view_game(room, step);
    story_tell(room, &story, step);
}

static void use(deed_t *deed, entity_t *gate)
{
    if (match_is_under_way(deed->room)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "The teams are fixed until the match is over.");
    } else if (team_of_piece(gate) == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That gate is no team's.");
    } else if (walk_is_within_reach(deed->room, deed->player, gate, REACH_ON)) {
        on_step_on(deed->room, gate, deed->player, deed->step);
    } else {
        deed_walk(deed, (goal_t){object_footprint(gate), REACH_ON});
    }
}

static void describe(const entity_t *gate, Warren__Object *view, step_t *step)
{
    view->state = arena_printf(step->scratch, "for %s", team_name(team_of_piece(gate)));
}

const behavior_t game_gate_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .bars_lifting = game_bars_lifting,
    .on_step_on = on_step_on,
};
