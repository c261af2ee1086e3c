#include "actors/games/games.h"

#include "actors/games/match.h"
#include "actors/games/referee.h"
#include "actors/games/teams.h"
#include "actors/room/story.h"

static const char *bars_walking(const room_t *room, const entity_t *being,
                                step_t *step G_GNUC_UNUSED)
{
    const game_t *game = team_contestant(being) != NULL ? game_of_room(room) : NULL;
    return game != NULL && game->bars_walking != NULL ? game->bars_walking(being) : NULL;
}

/* Only a restart leaves a sleeper with a team. One who was playing keeps that mark alone, until
 * there is a line to tell them on. */
static void on_arriving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                        step_t *step G_GNUC_UNUSED)
{
    if (being->record->state->contestant != NULL) {
        team_edit(room, being)->has_team = false;
    }
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step)
{
    const Warren__Contestant *stale = being->record->state->contestant;
    if (stale == NULL || stale->has_team) {
        return;
    }
    if (stale->is_playing) {
        story_t story = {.kind = "match_called_off",
                         .pattern = "The match that you were in was called off."};
        story_tell_only(being, &story, step);
    }
    team_leave(room, being);
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step G_GNUC_UNUSED)
{
    bool is_last = room->awake.length + room->lingering.length == 1;
    if (team_member(being) != NULL) {
        team_leave(room, being);
        match_edit(room);
    } else if (is_last && match_is_under_way(room)) {
        match_edit(room);
    }
}

const family_t games_family = {
    .bars_walking = bars_walking,
    .on_arriving = on_arriving,
    .on_entered = on_entered,
    .on_leaving = on_leaving,
    .wake = referee_settle,
    .deadline_ms = referee_deadline_ms,
};
