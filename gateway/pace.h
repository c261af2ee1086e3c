/* How long a gateway lets output gather, and input wait. A write costs the kernel about the same
 * whatever its size, and every waking costs more, so a busy gateway does fewer and larger ones.
 *
 * All of it follows from the time that is spent on writing events which several players share. So
 * nothing waits on a quiet gateway, or on one whose players only get answers. It reads no clock. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    PACE_CROWD_MIN = 64,
    PACE_HOLD_US_MAX = 50000,
    PACE_READ_INTERVAL_US_MAX = 5000,
};

/* Most urgent first. Each is paced by its own cost, so that a crowd slows only itself. */
typedef enum {
    LANE_PROMPT, /* Replies, and all else that is for one client. It has no hold. */
    LANE_GROUP,
    LANE_CROWD,
    LANE_COUNT,
} lane_t;

/* A zeroed one is idle. */
typedef struct {
    int64_t now_us;
    double overspent_us[LANE_COUNT]; /* Past the lane's allowance. */
    double recently_spent_us;        /* Fades with time. */
} pace_t;

/* The lane of a message for that many players. Those on other gateways count too, or a cluster
 * that spreads each room over many would never gather anything. */
lane_t pace_lane_for(size_t audience);

/* `now_us` never decreases. */
void pace_advance(pace_t *pace, int64_t now_us);

/* Counts the time that a write took. */
void pace_charge(pace_t *pace, lane_t lane, int64_t spent_us);

/* How long a client's output waits for more. */
int64_t pace_hold_us(const pace_t *pace, lane_t lane);

/* How long to leave the clients' sockets alone after reading them. */
int64_t pace_read_interval_us(const pace_t *pace);

/* How long to write held output before looking up, if the oldest is that long overdue. */
int64_t pace_slice_us(int64_t overdue_us);
