#include "actors/games/match.h"

#include "actors/games/teams.h"
#include "actors/grid/layout.h"

const Warren__Match *match_state(const room_t *room)
{
    static const Warren__Match none = WARREN__MATCH__INIT;
    return room->state->match != NULL ? room->state->match : &none;
}

Warren__Match *match_edit(room_t *room)
{
    Warren__RoomState *state = room_edit(room);
    if (state->match == NULL) {
        state->match = record_copy(&match_state(room)->base);
    }
    RECORD_SET(state->match, is_unsettled, true);
    return state->match;
}

bool match_is_under_way(const room_t *room)
{
    return match_state(room)->phase != WARREN__GAME_VIEW__PHASE__WAITING;
}

bool match_is_running(const room_t *room, const game_t *game)
{
    return match_state(room)->phase == WARREN__GAME_VIEW__PHASE__RUNNING &&
           game_of_room(room) == game;
}

int64_t match_clock_ms(const room_t *room, int64_t now_ms)
{
    const Warren__Match *match = match_state(room);
    if (match->phase != WARREN__GAME_VIEW__PHASE__RUNNING) {
        return match->played_ms;
    }
    return MIN(match->played_ms + MAX(now_ms - match->resumed_at_ms, 0), match->length_ms);
}

int64_t match_time_after(const room_t *room, int64_t duration_ms, const step_t *step)
{
    return step_time_after(match_clock_ms(room, step->now_ms), duration_ms);
}

void match_clear_sides(room_t *room, const game_t *game)
{
    Warren__Match *match = match_edit(room);
    record_set_text(&match->game, game != NULL ? game->id : NULL);
    while (match->n_sides > 0) {
        RECORD_REMOVE(match, sides, match->n_sides - 1);
    }
}

const Warren__Match__Side *match_side(const room_t *room, Warren__Team team)
{
    const Warren__Match *match = match_state(room);
    for (size_t i = 0; i < match->n_sides; i++) {
        if (match->sides[i]->team == team) {
            return match->sides[i];
        }
    }
    return NULL;
}

Warren__Match__Side *match_edit_side(room_t *room, Warren__Team team)
{
    Warren__Match *match = match_edit(room);
    Warren__Match__Side *side = (Warren__Match__Side *)match_side(room, team);
    Warren__Match__Side model = WARREN__MATCH__SIDE__INIT;
    model.team = team;
    return side != NULL ? side : RECORD_APPEND(match, sides, &model);
}

static int32_t add_points(int32_t score, int64_t points)
{
    return (int32_t)CLAMP(score + points, INT32_MIN, INT32_MAX);
}

void match_award(room_t *room, entity_t *player, int64_t points)
{
    if (points != 0) {
        Warren__Contestant *contestant = team_edit(room, player);
        RECORD_SET(contestant, score, add_points(contestant->score, points));
        Warren__Match__Side *side = match_edit_side(room, contestant->team);
        side->score = add_points(side->score, points);
    }
}

void match_set_piece(room_t *room, entity_t *object, int32_t mode, step_t *step)
{
    if (object_state(object)->mode != mode) {
        Warren__Match *match = match_edit(room);
        record_append_text(&match->untold, &match->n_untold, object->record->id);
        object_set_mode(room, object, mode, step);
    }
}

void match_reset_pieces(room_t *room, Warren__Object__Behavior kind, step_t *step)
{
    entity_list_t pieces = entity_list_copy(layout_with_behavior(room, kind), step);
    for (size_t i = 0; i < pieces.count; i++) {
        match_set_piece(room, pieces.entities[i], 0, step);
    }
}
