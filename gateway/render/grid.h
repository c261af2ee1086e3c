/* Places on a floor, and maps, as text. Each function appends to `out`. */
#pragma once

#include "gateway/galley.h"
#include "messages/client.pb-c.h"

#include <glib.h>

enum {
    PLACES_LISTED_MAX = 4
};

/* Where some things that look alike are. It starts as zeros. */
typedef struct {
    size_t count;
    const Warren__Spot *listed[PLACES_LISTED_MAX];
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} places_t;

/* `spot` may be NULL. */
void render_add_place(places_t *places, const Warren__Spot *spot);

/* An object's state in words, or NULL. */
const char *render_state_of(const Warren__Thing *thing);

/* Such as " (at 3,1; showing 4)", or nothing if there is neither a place nor a state. */
void render_whereabouts(GString *out, const Warren__Thing *thing, const places_t *places);

/* Such as "at 3,1" or "sitting at 3,1". */
void render_pose(GString *out, const Warren__Spot *spot);

/* A line about where the viewer is, or nothing without a floor. */
void render_own_place(GString *out, const Warren__RoomView *room, const char *viewer);

void render_map(galley_t *galley, const Warren__Map *map);
