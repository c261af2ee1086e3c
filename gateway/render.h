/* Server messages as text for people. Pure: the same message and viewer give the same text. */
#pragma once

#include "gateway/galley.h"
#include "messages/client.pb-c.h"

#include <glib.h>
#include <stdbool.h>

/* Appends whole lines, each ending in LF, or nothing. `viewer` is the id of the player who reads
 * them, or NULL. */
void render_message(GString *out, const Warren__ServerMessage *message, const char *viewer);

/* The same with marks, for a galley that has none yet. */
void render_galley(galley_t *galley, const Warren__ServerMessage *message, const char *viewer);

/* False if `viewer` reads the same text as every other viewer for whom this is false. */
bool render_is_personal(const Warren__ServerMessage *message, const char *viewer);
