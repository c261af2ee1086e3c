/* Rooms and lists of things as text. Each function appends whole lines. */
#pragma once

#include "gateway/galley.h"
#include "messages/client.pb-c.h"

#include <glib.h>

/* Leaves out the player `viewer`, which may be NULL. */
void render_room(galley_t *galley, const Warren__RoomView *room, const char *viewer);
void render_inventory(GString *out, const Warren__Inventory *inventory);
void render_inspection(galley_t *galley, const Warren__Inspection *inspection);
