#include "actors/games/view_game.h"

#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/room/story.h"
#include "messages/duration.h"

#include <inttypes.h>

/* NULL for a team with neither players nor a score. */
static Warren__GameView__TeamScore *view_team(const room_t *room, Warren__Team team,
                                              entity_list_t members, step_t *step)
{
    Warren__GameView__TeamScore *view = step_new(step, &warren__game_view__team_score__descriptor);
    const Warren__Match__Side *side = match_side(room, team);
    view->team = team;
    view->score = side != NULL ? side->score : 0;
    view->players = step_list(step, members.count);
    for (size_t i = 0; i < members.count; i++) {
        if (team_member(members.entities[i])->team == team) {
            view->players[view->n_players++] = members.entities[i]->record->id;
        }
    }
    return side != NULL || view->n_players > 0 ? view : NULL;
}

Warren__GameView *view_game(const room_t *room, step_t *step)
{
    const game_t *game = game_of_room(room);
    if (game == NULL) {
        return NULL;
    }
    Warren__GameView *view = step_new(step, &warren__game_view__descriptor);
    view->game = (char *)game->id;
    view->phase = match_state(room)->phase;
    if (match_is_under_way(room)) {
        int64_t left_ms = match_state(room)->length_ms - match_clock_ms(room, step->now_ms);
        view->left_ms = (uint32_t)MIN(left_ms, UINT32_MAX);
    }
    entity_list_t members = team_members(room, step);
    view->teams = step_list(step, TEAM_LIMIT);
    for (Warren__Team team = WARREN__TEAM__RED; team <= WARREN__TEAM__YELLOW; team++) {
        Warren__GameView__TeamScore *score = view_team(room, team, members, step);
        if (score != NULL) {
            view->teams[view->n_teams++] = score;
        }
    }
    return view;
}

const char *view_game_scores(const room_t *room, step_t *step)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (Warren__Team team = WARREN__TEAM__RED; team <= WARREN__TEAM__YELLOW; team++) {
        const Warren__Match__Side *side = match_side(room, team);
        if (side != NULL) {
            g_string_append_printf(out, "%s%s %d", out->len > 0 ? ", " : "", team_name(team),
                                   side->score);
        }
    }
    g_string_append(out, out->len > 0 ? "." : "No score.");
    return story_capitalize(out->str, step);
}

const char *view_game_time(int64_t ms, step_t *step)
{
    int64_t seconds = duration_seconds_left(ms);
    return arena_printf(step->scratch, "%" PRId64 " second%s", seconds, seconds == 1 ? "" : "s");
}
