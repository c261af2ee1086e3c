#include "gateway/render/game.h"
#include "messages/duration.h"

const char *render_team_name(Warren__Team team)
{
    static const char *const names[] = {"unknown", "red", "green", "blue", "yellow"};
    return names[(size_t)team < G_N_ELEMENTS(names) ? team : 0];
}

static void render_match(GString *out, const Warren__GameView *game)
{
    uint32_t seconds = (uint32_t)duration_seconds_left(game->left_ms);
    g_string_append_printf(out, "A match is %s, with %u second%s left",
                           game->phase == WARREN__GAME_VIEW__PHASE__PAUSED ? "paused" : "on",
                           seconds, seconds == 1 ? "" : "s");
    for (size_t i = 0; i < game->n_teams; i++) {
        g_string_append_printf(out, "%s %s %d", i == 0 ? ":" : ",",
                               render_team_name(game->teams[i]->team), game->teams[i]->score);
    }
    g_string_append(out, ".\n");
}

void render_game(GString *out, const Warren__RoomView *room, const char *viewer)
{
    if (room->game == NULL) {
        return;
    }
    if (room->game->phase != WARREN__GAME_VIEW__PHASE__WAITING) {
        render_match(out, room->game);
    }
    for (size_t i = 0; i < room->n_things; i++) {
        if (room->things[i]->has_team && g_strcmp0(room->things[i]->id, viewer) == 0) {
            g_string_append_printf(out, "You are on the %s team.\n",
                                   render_team_name(room->things[i]->team));
        }
    }
}
