/* The order in which clients are written to. A client with output waits in one lane, and all its
 * output leaves together, so lanes never reorder what one client gets. It reads no clock. */
#pragma once

#include "gateway/pace.h"

#include <glib.h>

#define LANES_NOTHING_DUE INT64_MAX

enum {
    LANES_BEHIND_US = 10000 /* The group lane is behind once its oldest is this much overdue. */
};

/* Part of its owner. Zero it, and set `owner`. */
typedef struct {
    void *owner;
    GList node; /* Its data is NULL while it is in no lane. */
    int64_t since_us;
    lane_t lane;
} lane_place_t;

/* A zeroed one is empty. */
typedef struct {
    GQueue waiting[LANE_COUNT];
    pace_t pace;
    lane_t last_served; /* Of the lanes that take turns. */
} lanes_t;

/* Does nothing if the place is already in that lane, or in a more urgent one, or in the group lane
 * while that is behind. */
void lanes_join(lanes_t *lanes, lane_place_t *place, lane_t lane, int64_t now_us);
void lanes_leave(lanes_t *lanes, lane_place_t *place);

/* Serves the whole prompt lane, and for one slice of time those who are due in the other lanes,
 * which take turns. `serve` is given an owner that has left its lane, and returns the time. */
void lanes_serve(lanes_t *lanes, int64_t now_us, int64_t (*serve)(void *owner));

/* When lanes_serve next has work, which may be in the past; or LANES_NOTHING_DUE. */
int64_t lanes_due_us(const lanes_t *lanes);
