/* A bot's picture of its room's floor: the tiles, and where everything stands. */
#pragma once

#include "actors/grid/tile.h"
#include "cli/load/news.h"
#include "messages/client.pb-c.h"

#include <glib.h>

typedef struct plot plot_t;

/* Borrows `viewer`, a player's id. */
plot_t *plot_new(const char *viewer);
void plot_free(plot_t *plot);

/* Forgets everything. `floor` is NULL for a room that has none. */
void plot_reset(plot_t *plot, const Warren__FloorView *floor);
void plot_note(plot_t *plot, const Warren__Thing *thing);
void plot_forget(plot_t *plot, const char *id);
news_t plot_move(plot_t *plot, const Warren__Motion *motion);

/* Takes an occurrence whose actor is the viewer. */
void plot_hear(plot_t *plot, const Warren__Occurrence *occurrence);

/* The viewer's tile, or NULL in a room without a floor. */
const tile_t *plot_here(const plot_t *plot);

/* All the tiles, and the gaps among them. */
area_t plot_bounds(const plot_t *plot);

/* NULL for what has no place on a floor. It lasts until the plot changes. */
const area_t *plot_area_of(const plot_t *plot, const char *id);

/* These two take what has no place to be at hand. */
bool plot_is_within_reach(const plot_t *plot, const char *id, reach_t reach);
int32_t plot_steps_to(const plot_t *plot, const char *id);

/* Whether the viewer has walked or been rolled since a walk last ended. */
bool plot_is_moving(const plot_t *plot);

/* Whether it is floor, with neither furniture nor anybody on it. */
bool plot_is_bare(const plot_t *plot, tile_t tile);

/* Whether the viewer is sure to have a way there: a short one, over level floor that is bare. The
 * rules for climbing are not sent to clients, so there may be a way even if this is false. */
bool plot_has_clear_way(const plot_t *plot, area_t goal, reach_t reach);
