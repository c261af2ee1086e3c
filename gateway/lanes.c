#include "gateway/lanes.h"

#include <stdbool.h>

static int64_t lane_due_us(const lanes_t *lanes, lane_t lane)
{
    const GList *first = lanes->waiting[lane].head;
    if (first == NULL) {
        return LANES_NOTHING_DUE;
    }
    const lane_place_t *place = first->data;
    return place->since_us + pace_hold_us(&lanes->pace, lane);
}

/* Jumping a queue that is behind would add a write, and bring the client's next command sooner. */
static bool keeps_its_place(const lanes_t *lanes, const lane_place_t *place, lane_t lane)
{
    if (place->node.data == NULL) {
        return false;
    }
    return place->lane <= lane ||
           (place->lane == LANE_GROUP &&
            lanes->pace.now_us - lane_due_us(lanes, LANE_GROUP) > LANES_BEHIND_US);
}

void lanes_join(lanes_t *lanes, lane_place_t *place, lane_t lane, int64_t now_us)
{
    if (keeps_its_place(lanes, place, lane)) {
        return;
    }
    lanes_leave(lanes, place);
    place->node.data = place;
    place->since_us = now_us;
    place->lane = lane;
    g_queue_push_tail_link(&lanes->waiting[lane], &place->node);
}

void lanes_leave(lanes_t *lanes, lane_place_t *place)
{
    if (place->node.data != NULL) {
        g_queue_unlink(&lanes->waiting[place->lane], &place->node);
        place->node.data = NULL;
    }
}

static int64_t held_due_us(const lanes_t *lanes)
{
    int64_t group_us = lane_due_us(lanes, LANE_GROUP);
    int64_t crowd_us = lane_due_us(lanes, LANE_CROWD);
    return MIN(group_us, crowd_us);
}

int64_t lanes_due_us(const lanes_t *lanes)
{
    return lanes->waiting[LANE_PROMPT].length > 0 ? 0 : held_due_us(lanes);
}

/* One of the two must be due. */
static lane_t take_turns(lanes_t *lanes, int64_t now_us)
{
    lane_t next = lanes->last_served == LANE_GROUP ? LANE_CROWD : LANE_GROUP;
    lane_t other = next == LANE_GROUP ? LANE_CROWD : LANE_GROUP;
    lanes->last_served = lane_due_us(lanes, next) <= now_us ? next : other;
    return lanes->last_served;
}

/* The memory arrives while another is being served. */
static void prefetch_next(const GQueue *queue)
{
    if (queue->head != NULL) {
        const lane_place_t *next = queue->head->data;
        __builtin_prefetch(next->owner);
        __builtin_prefetch(next->node.next);
    }
}

void lanes_serve(lanes_t *lanes, int64_t now_us, int64_t (*serve)(void *owner))
{
    pace_advance(&lanes->pace, now_us);
    int64_t slice_left_us = pace_slice_us(now_us - MIN(held_due_us(lanes), now_us));
    for (;;) {
        lane_t lane = LANE_PROMPT;
        if (lanes->waiting[LANE_PROMPT].length == 0) {
            if (slice_left_us <= 0 || held_due_us(lanes) > now_us) {
                return;
            }
            lane = take_turns(lanes, now_us);
        }
        lane_place_t *place = lanes->waiting[lane].head->data;
        lanes_leave(lanes, place);
        prefetch_next(&lanes->waiting[lane]);
        int64_t spent_us = serve(place->owner) - now_us;
        now_us += spent_us;
        slice_left_us -= lane == LANE_PROMPT ? 0 : spent_us;
        pace_charge(&lanes->pace, lane, spent_us);
        pace_advance(&lanes->pace, now_us);
    }
}
