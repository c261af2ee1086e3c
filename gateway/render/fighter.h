/* Beings, their health and their gear, as text. Each function that takes `out` appends to it. */
#pragma once

#include "messages/client.pb-c.h"

#include <glib.h>
#include <stdbool.h>

/* For each thing, whether a room shows it on a line of its own: players, creatures that are hurt,
 * afflicted or fighting, and their earlier namesakes, so that `2.rat` is the second rat shown. The
 * caller frees the array. */
bool *render_own_lines(Warren__Thing *const *things, size_t count);

/* Those lines, but for the viewer's. */
void render_beings(GString *out, const Warren__RoomView *room, const char *viewer);

/* Such as " (wielded, durability 38/40)", or nothing for a thing that is unused and as new. */
void render_gear_notes(GString *out, const Warren__Thing *item);

/* A line about a being's health, or an item's durability; or nothing. */
void render_condition(GString *out, const Warren__Thing *thing);

void render_equipment(GString *out, Warren__Thing *const *gear, size_t count);
void render_score(GString *out, const Warren__Score *score);
