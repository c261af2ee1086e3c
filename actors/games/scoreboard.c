/* A scoreboard's mode is the score that it shows. The referee keeps it. */
#include "actors/games/games.h"
#include "actors/games/match.h"
#include "actors/games/score_rows.h"
#include "actors/games/teams.h"
#include "actors/games/view_game.h"
#include "actors/room/story.h"

static void describe_phase(GString *out, const room_t *room, const Warren__GameView *view,
                           step_t *step)
{
    if (match_is_under_way(room)) {
        g_string_append_printf(out, ": %s, with %s left.",
                               view->phase == WARREN__GAME_VIEW__PHASE__PAUSED ? "paused" : "on",
                               view_game_time(view->left_ms, step));
    } else {
        g_string_append(out, ": no match is on.");
    }
}

static void describe_team(GString *out, const room_t *room, const Warren__GameView__TeamScore *team,
                          step_t *step)
{
    g_string_append_printf(out, "\n%s %d", story_capitalize(team_name(team->team), step),
                           team->score);
    for (size_t i = 0; i < team->n_players; i++) {
        const entity_t *player = room_player(room, team->players[i]);
        g_string_append_printf(out, "%s %s", i == 0 ? ":" : ",", entity_name(player));
        if (team_contestant(player) != NULL) {
            g_string_append_printf(out, " %d", team_contestant(player)->score);
        }
    }
}

void verb_scores(deed_t *deed)
{
    const room_t *room = deed->room;
    const game_t *game = game_of_room(room);
    if (game == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND,
                    "No game is played here. For your own figures, try 'score'.");
        return;
    }
    const Warren__GameView *view = view_game(room, deed->step);
    GString *out = g_string_new(game->name);
    describe_phase(out, room, view, deed->step);
    for (size_t i = 0; i < view->n_teams; i++) {
        describe_team(out, room, view->teams[i], deed->step);
    }
    if (team_contestant(deed->player) != NULL && game->describe_player != NULL) {
        g_string_append_printf(out, "\n%s", game->describe_player(room, deed->player, deed->step));
    }
    score_rows_describe(room, game, deed->player, out);
    deed->reply.message = step_keep(deed->step, g_string_free(out, false));
}

static void use(deed_t *deed, entity_t *board G_GNUC_UNUSED)
{
    verb_scores(deed);
}

static void describe(const entity_t *board, Warren__Object *view, step_t *step)
{
    view->state = arena_printf(step->scratch, "showing %d", object_state(board)->mode);
}

static void on_placed(room_t *room, entity_t *board G_GNUC_UNUSED, step_t *step G_GNUC_UNUSED)
{
    if (match_state(room)->n_sides > 0) {
        match_edit(room);
    }
}

const behavior_t game_scoreboard_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .on_placed = on_placed,
    .on_lifting = game_clear_piece,
};
