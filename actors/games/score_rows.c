#include "actors/games/score_rows.h"

#include "actors/games/teams.h"

void score_rows_add(room_t *room, const game_t *game, const entity_t *player, bool has_won)
{
    Warren__RoomState *state = room_edit(room);
    Warren__ScoreRow row = WARREN__SCORE_ROW__INIT;
    row.player = player->record->id;
    row.name = player->record->name;
    row.game = (char *)game->id;
    row.last = team_member(player)->score;
    row.best = row.last;
    row.matches = 1;
    row.wins = has_won;
    for (size_t i = 0; i < state->n_scores; i++) {
        const Warren__ScoreRow *old = state->scores[i];
        if (g_str_equal(old->player, row.player) && g_str_equal(old->game, row.game)) {
            row.best = MAX(row.best, old->best);
            row.matches += old->matches;
            row.wins += old->wins;
            RECORD_REMOVE(state, scores, i);
            break;
        }
    }
    RECORD_APPEND(state, scores, &row);
    while (state->n_scores > SCORE_ROWS_MAX) {
        RECORD_REMOVE(state, scores, 0);
    }
}

static int compare_best_first(const void *left, const void *right)
{
    const Warren__ScoreRow *first = *(Warren__ScoreRow *const *)left;
    const Warren__ScoreRow *second = *(Warren__ScoreRow *const *)right;
    return (first->best < second->best) - (first->best > second->best);
}

void score_rows_describe(const room_t *room, const game_t *game, const entity_t *reader,
                         GString *out)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (size_t i = 0; i < room->state->n_scores; i++) {
        if (g_str_equal(room->state->scores[i]->game, game->id)) {
            g_ptr_array_add(rows, room->state->scores[i]);
        }
    }
    g_ptr_array_sort(rows, compare_best_first);
    for (guint i = 0; i < rows->len; i++) {
        const Warren__ScoreRow *row = rows->pdata[i];
        if (i < SCORE_ROWS_SHOWN || g_str_equal(row->player, reader->record->id)) {
            g_string_append_printf(out, "\n%u. %s: best %d, last %d, won %u of %u", i + 1,
                                   row->name, row->best, row->last, row->wins, row->matches);
        }
    }
}
