/* A timer's mode says which of the rules' lengths it is set to. The match itself is the room's, so
 * all the timers of a room work the same one. */
#include "actors/estates/rights.h"
#include "actors/games/games.h"
#include "actors/games/match.h"
#include "actors/games/referee.h"
#include "actors/games/teams.h"
#include "actors/games/view_game.h"
#include "actors/grid/layout.h"
#include "actors/room/story.h"
#include "messages/duration.h"

#include <inttypes.h>

static int64_t length_ms(const entity_t *timer, const step_t *step)
{
    const Warren__GameRules *rules = world_rules(step->setting->world)->games;
    size_t index = (size_t)object_state(timer)->mode;
    return rules->lengths_millis[index < rules->n_lengths_millis ? index : 0];
}

static bool is_running(const room_t *room)
{
    return match_state(room)->phase == WARREN__GAME_VIEW__PHASE__RUNNING;
}

/* `timer` may be NULL. One that is open to all still lets no onlooker stop a match of teams. */
static bool check_rights(deed_t *deed, const entity_t *timer)
{
    const room_t *room = deed->room;
    if (rights_has(room, deed->player)) {
        return true;
    }
    if (timer != NULL && !timer->def->open_to_all) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "The timer needs rights in this room.");
        return false;
    }
    const game_t *game = game_of_room(room);
    if (is_running(room) && game != NULL && game->has_teams &&
        team_contestant(deed->player) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Only its players can stop this match.");
        return false;
    }
    return true;
}

static void start(deed_t *deed, const entity_t *timer)
{
    room_t *room = deed->room;
    const game_t *game = game_of_room(room);
    if (is_running(room)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "The match is running already.");
    } else if (match_is_under_way(room)) {
        referee_toggle_pause(room, deed->player, deed->step);
    } else if (game == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "There is no game here to time. It takes a floor, and a game's furniture.");
    } else if (game->has_teams && team_members(room, deed->step).count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "Nobody is on a team yet. Walk onto a gate to join one.");
    } else {
        referee_start(room, game, length_ms(timer, deed->step), deed->player, deed->step);
    }
}

static void pause_match(deed_t *deed)
{
    if (is_running(deed->room)) {
        referee_toggle_pause(deed->room, deed->player, deed->step);
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "No match is running.");
    }
}

static void set_length(deed_t *deed, entity_t *timer, const char *seconds)
{
    const Warren__GameRules *rules = room_rules(deed->room)->games;
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < rules->n_lengths_millis; i++) {
        int64_t whole = duration_seconds_left(rules->lengths_millis[i]);
        const char *choice = arena_printf(deed->step->scratch, "%" PRId64, whole);
        if (g_str_equal(choice, seconds)) {
            object_set_mode(deed->room, timer, (int32_t)i, deed->step);
            story_t story = {.kind = "timer_set",
                             .pattern = "$A {set|sets} $I to $W.",
                             .actor = deed->player,
                             .thing = timer,
                             .words = view_game_time(rules->lengths_millis[i], deed->step)};
            story_tell(deed->room, &story, deed->step);
            return;
        }
        g_string_append_printf(choices, "%s%s", i > 0 ? ", " : "", choice);
    }
    deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                "Try: timer start, timer pause, timer reset, or timer SECONDS with one of %s.",
                choices->str);
}

static void obey(deed_t *deed, entity_t *timer, const char *order)
{
    if (g_ascii_strcasecmp(order, "start") == 0) {
        start(deed, timer);
    } else if (g_ascii_strcasecmp(order, "pause") == 0) {
        pause_match(deed);
    } else if (g_ascii_strcasecmp(order, "reset") == 0) {
        referee_call_off(deed->room, deed->player, deed->step);
    } else if (match_is_under_way(deed->room)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "A match is under way. Try: timer start, timer pause or timer reset.");
    } else {
        set_length(deed, timer, order);
    }
}

/* A match whose timer has been lost can still be resumed or called off. */
void verb_timer(deed_t *deed)
{
    entity_list_t timers = layout_with_behavior(deed->room, WARREN__OBJECT__BEHAVIOR__GAME_TIMER);
    entity_t *timer = timers.count > 0 ? timers.entities[0] : NULL;
    if (timer == NULL && !match_is_under_way(deed->room)) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no game timer here.");
    } else if (timer != NULL && object_is_locked(timer)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "The timer is locked.");
    } else if (check_rights(deed, timer)) {
        obey(deed, timer, deed->action.target);
    }
}

static void use(deed_t *deed, entity_t *timer)
{
    if (check_rights(deed, timer)) {
        obey(deed, timer, is_running(deed->room) ? "pause" : "start");
    }
}

static void describe(const entity_t *timer, Warren__Object *view, step_t *step)
{
    view->state =
        arena_printf(step->scratch, "set to %s", view_game_time(length_ms(timer, step), step));
}

const behavior_t game_timer_behavior = {
    .use = use,
    .works_from_afar = true,
    .describe = describe,
    .bars_lifting = game_bars_lifting,
};
