/* A room's game, as text. */
#pragma once

#include "messages/client.pb-c.h"

#include <glib.h>

/* "red", and so on. */
const char *render_team_name(Warren__Team team);

/* Appends a line about the match, if one is under way, and one about the viewer's team. */
void render_game(GString *out, const Warren__RoomView *room, const char *viewer);
