#include "actors/games/referee.h"

#include "actors/games/match.h"
#include "actors/games/score_rows.h"
#include "actors/games/teams.h"
#include "actors/games/view_game.h"
#include "actors/grid/layout.h"
#include "actors/room/story.h"

enum {
    CALL_EVERY_MS = 15000
};

/* With no team, the highest. */
static int32_t score_of(const room_t *room, Warren__Team team)
{
    const Warren__Match *match = match_state(room);
    int32_t shown = INT32_MIN;
    for (size_t i = 0; i < match->n_sides; i++) {
        if (team == 0 || match->sides[i]->team == team) {
            shown = MAX(shown, match->sides[i]->score);
        }
    }
    return shown != INT32_MIN ? shown : 0;
}

static void update_scoreboards(room_t *room, step_t *step)
{
    entity_list_t boards = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__SCOREBOARD);
    for (size_t i = 0; i < boards.count; i++) {
        entity_t *board = boards.entities[i];
        match_set_piece(room, board, score_of(room, team_of_piece(board)), step);
    }
}

/* The story takes along the game's new state, and every piece that has changed. */
static void announce(room_t *room, story_t story, step_t *step)
{
    update_scoreboards(room, step);
    Warren__Match *match = match_edit(room);
    story.others.entities = step_list(step, match->n_untold);
    for (size_t i = 0; i < match->n_untold; i++) {
        entity_t *piece = room_entity(room, match->untold[i]);
        if (piece != NULL) {
            story.others.entities[story.others.count++] = piece;
        }
        g_free(match->untold[i]);
    }
    match->n_untold = 0;
    RECORD_CLEAR(match, is_unsettled);
    story.game = view_game(room, step);
    story_tell(room, &story, step);
}

/* Calls fall on round numbers of seconds left. */
static void set_next_call(Warren__Match *match, int64_t clock_ms)
{
    int64_t calls_left = MAX(match->length_ms - clock_ms - 1, 0) / CALL_EVERY_MS;
    RECORD_SET(match, call_at_play_ms, match->length_ms - calls_left * CALL_EVERY_MS);
}

static void field_teams(room_t *room, step_t *step)
{
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; i < members.count; i++) {
        Warren__Contestant *member = team_edit(room, members.entities[i]);
        RECORD_SET(member, is_playing, true);
        match_edit_side(room, member->team);
    }
}

void referee_start(room_t *room, const game_t *game, int64_t length_ms, const entity_t *player,
                   step_t *step)
{
    match_clear_sides(room, game);
    Warren__Match *match = match_edit(room);
    RECORD_SET(match, phase, WARREN__GAME_VIEW__PHASE__RUNNING);
    RECORD_SET(match, length_ms, length_ms);
    RECORD_SET(match, played_ms, 0);
    RECORD_SET(match, resumed_at_ms, step->now_ms);
    set_next_call(match, 0);
    if (game->has_teams) {
        field_teams(room, step);
    }
    if (game->on_start != NULL) {
        game->on_start(room, step);
    }
    story_t story = {.kind = "match_started",
                     .pattern = "$A {start|starts} a match of $W",
                     .actor = player,
                     .words = arena_printf(step->scratch, "%s, for %s. %s", game->name,
                                           view_game_time(length_ms, step), game->hint)};
    announce(room, story, step);
}

void referee_toggle_pause(room_t *room, const entity_t *player, step_t *step)
{
    int64_t clock_ms = match_clock_ms(room, step->now_ms);
    Warren__Match *match = match_edit(room);
    bool pauses = match->phase == WARREN__GAME_VIEW__PHASE__RUNNING;
    match->phase = pauses ? WARREN__GAME_VIEW__PHASE__PAUSED : WARREN__GAME_VIEW__PHASE__RUNNING;
    RECORD_SET(match, played_ms, clock_ms);
    RECORD_SET(match, resumed_at_ms, step->now_ms);
    story_t story = {.kind = pauses ? "match_paused" : "match_resumed",
                     .pattern = pauses ? "$A {pause|pauses} the match, with $W left."
                                       : "$A {resume|resumes} the match, with $W left.",
                     .actor = player,
                     .words = view_game_time(match->length_ms - clock_ms, step)};
    announce(room, story, step);
}

static void stop(room_t *room, step_t *step)
{
    const game_t *game = game_of_room(room);
    if (match_is_under_way(room) && game != NULL && game->on_end != NULL) {
        game->on_end(room, step);
    }
    Warren__Match *match = match_edit(room);
    match->phase = WARREN__GAME_VIEW__PHASE__WAITING;
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; i < members.count; i++) {
        team_join(room, members.entities[i], team_member(members.entities[i])->team);
    }
}

void referee_call_off(room_t *room, const entity_t *player, step_t *step)
{
    story_t story = {.kind = "match_called_off", .actor = player};
    if (player == NULL) {
        story.pattern = "The match is called off, as nobody is left to play it.";
    } else if (match_is_under_way(room)) {
        story.pattern = "$A {call|calls} the match off.";
    } else {
        story.pattern = "$A {clear|clears} the scores.";
    }
    stop(room, step);
    match_clear_sides(room, game_of_room(room));
    announce(room, story, step);
}

/* A bit for each team. */
static uint32_t find_winners(const room_t *room, const game_t *game, step_t *step)
{
    Warren__Team survivor = game->survivor != NULL ? game->survivor(room, step) : 0;
    if (survivor != 0) {
        return 1U << survivor;
    }
    uint32_t winners = 0;
    for (Warren__Team team = WARREN__TEAM__RED; team <= WARREN__TEAM__YELLOW; team++) {
        const Warren__Match__Side *side = match_side(room, team);
        if (side != NULL && side->score > 0 && side->score == score_of(room, 0)) {
            winners |= 1U << team;
        }
    }
    return winners;
}

static char *list_teams(uint32_t teams, const char *separator, step_t *step)
{
    GString *list = g_string_new(NULL);
    for (Warren__Team team = WARREN__TEAM__RED; team <= WARREN__TEAM__YELLOW; team++) {
        if ((teams & (1U << team)) != 0) {
            g_string_append_printf(list, "%s%s", list->len > 0 ? separator : "", team_name(team));
        }
    }
    return step_keep(step, g_string_free(list, false));
}

static char *tell_result(const room_t *room, uint32_t winners, step_t *step)
{
    if (winners == 0) {
        return "Nobody has scored.";
    }
    bool is_shared = (winners & (winners - 1)) != 0;
    return arena_printf(step->scratch, "%s %s. %s",
                        story_capitalize(list_teams(winners, " and ", step), step),
                        is_shared ? "share the win" : "wins", view_game_scores(room, step));
}

static void finish(room_t *room, const game_t *game, step_t *step)
{
    uint32_t winners = find_winners(room, game, step);
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; game->has_teams && i < members.count; i++) {
        bool has_won = (winners & (1U << team_member(members.entities[i])->team)) != 0;
        score_rows_add(room, game, members.entities[i], has_won);
    }
    step->is_durable = true;
    stop(room, step);
    story_t story = {.kind = "match_ended",
                     .pattern = "The match is over. $W",
                     .words = tell_result(room, winners, step),
                     .key = list_teams(winners, ",", step)};
    announce(room, story, step);
}

static void call_time(room_t *room, int64_t clock_ms, step_t *step)
{
    Warren__Match *match = match_edit(room);
    int64_t left_ms = match->length_ms - match->call_at_play_ms;
    set_next_call(match, clock_ms);
    story_t story = {.kind = "match_time",
                     .pattern = "$W",
                     .words =
                         arena_printf(step->scratch, "%s left. %s", view_game_time(left_ms, step),
                                      view_game_scores(room, step))};
    announce(room, story, step);
}

/* After a restart nobody is present, and those who wake are on no team. */
static bool is_deserted(const room_t *room, const game_t *game, step_t *step)
{
    return game == NULL || !room_is_occupied(room) ||
           (game->has_teams && team_members(room, step).count == 0);
}

static void settle_match(room_t *room, step_t *step)
{
    const game_t *game = game_of_room(room);
    if (is_deserted(room, game, step)) {
        referee_call_off(room, NULL, step);
        return;
    }
    int64_t clock_ms = match_clock_ms(room, step->now_ms);
    bool is_decided = game->settle != NULL && game->settle(room, step);
    if (is_decided || clock_ms >= match_state(room)->length_ms) {
        finish(room, game, step);
    } else if (clock_ms >= match_state(room)->call_at_play_ms) {
        call_time(room, clock_ms, step);
    }
}

void referee_settle(room_t *room, step_t *step)
{
    if (match_is_under_way(room)) {
        settle_match(room, step);
    }
    if (match_state(room)->is_unsettled) {
        announce(room, (story_t){.kind = "match_changed"}, step);
    }
}

int64_t referee_deadline_ms(const room_t *room)
{
    const Warren__Match *match = match_state(room);
    if (match->is_unsettled) {
        return room->plan.made_at_ms;
    }
    if (match->phase != WARREN__GAME_VIEW__PHASE__RUNNING) {
        return STEP_NEVER;
    }
    const game_t *game = game_of_room(room);
    int64_t due_ms = match->call_at_play_ms;
    if (game != NULL && game->due_at_play_ms != NULL) {
        int64_t own_ms = game->due_at_play_ms(room);
        due_ms = MIN(due_ms, own_ms);
    }
    return match->resumed_at_ms + (due_ms - match->played_ms);
}
