#include "gateway/lanes.h"
#include "tests/support/suite.h"

#include <string.h>

enum {
    WRITE_US = 10,
    CROWD_SIZE = 1000,
};

typedef struct {
    lanes_t lanes;
    int64_t now_us;
    char served[2 * CROWD_SIZE]; /* The readers' letters, in order. */
    size_t count;
} office_t;

typedef struct {
    office_t *office;
    char letter;
    lane_place_t place;
} reader_t;

TestSuite(lanes, .timeout = TEST_TIMEOUT_S);

static int64_t serve(void *owner)
{
    const reader_t *reader = owner;
    office_t *office = reader->office;
    office->served[office->count++] = reader->letter;
    office->now_us += WRITE_US;
    return office->now_us;
}

static void join(office_t *office, reader_t *reader, char letter, lane_t lane)
{
    reader->office = office;
    reader->letter = letter;
    reader->place.owner = reader;
    lanes_join(&office->lanes, &reader->place, lane, office->now_us);
}

static reader_t *join_crowd(office_t *office, lane_t lane)
{
    reader_t *crowd = g_new0(reader_t, CROWD_SIZE);
    for (int i = 0; i < CROWD_SIZE; i++) {
        join(office, &crowd[i], '.', lane);
    }
    return crowd;
}

/* Returns who was served. */
static const char *serve_at(office_t *office, int64_t now_us)
{
    office->now_us = now_us;
    office->count = 0;
    lanes_serve(&office->lanes, now_us, serve);
    office->served[office->count] = '\0';
    return office->served;
}

static void overspend(office_t *office, lane_t lane)
{
    pace_charge(&office->lanes.pace, lane, G_USEC_PER_SEC);
}

Test(lanes, serves_everybody_at_once_when_idle_with_replies_first)
{
    office_t office = {0};
    reader_t readers[3] = {0};
    join(&office, &readers[0], 'a', LANE_GROUP);
    join(&office, &readers[1], 'b', LANE_GROUP);
    join(&office, &readers[2], 'c', LANE_PROMPT);
    cr_assert_str_eq(serve_at(&office, 0), "cab");
    cr_assert_eq(lanes_due_us(&office.lanes), LANES_NOTHING_DUE);
}

Test(lanes, holds_output_from_its_first_message_and_not_its_last)
{
    office_t office = {0};
    reader_t reader = {0};
    overspend(&office, LANE_GROUP);
    join(&office, &reader, 'a', LANE_GROUP);
    cr_assert_eq(lanes_due_us(&office.lanes), PACE_HOLD_US_MAX);
    cr_assert_str_eq(serve_at(&office, PACE_HOLD_US_MAX / 2), "");
    join(&office, &reader, 'a', LANE_GROUP);
    join(&office, &reader, 'a', LANE_CROWD);
    cr_assert_str_eq(serve_at(&office, PACE_HOLD_US_MAX), "a");
}

Test(lanes, a_reply_ends_the_hold)
{
    office_t office = {0};
    reader_t readers[2] = {0};
    overspend(&office, LANE_CROWD);
    join(&office, &readers[0], 'a', LANE_CROWD);
    join(&office, &readers[1], 'b', LANE_CROWD);
    join(&office, &readers[1], 'b', LANE_PROMPT);
    cr_assert_str_eq(serve_at(&office, 0), "b");
    cr_assert_str_eq(serve_at(&office, PACE_HOLD_US_MAX), "a");
}

Test(lanes, does_not_serve_one_who_has_left)
{
    office_t office = {0};
    reader_t readers[2] = {0};
    join(&office, &readers[0], 'a', LANE_GROUP);
    join(&office, &readers[1], 'b', LANE_GROUP);
    lanes_leave(&office.lanes, &readers[0].place);
    lanes_leave(&office.lanes, &readers[0].place);
    cr_assert_str_eq(serve_at(&office, 0), "b");
}

Test(lanes, a_crowd_is_served_in_slices_and_takes_turns_with_a_group)
{
    office_t office = {0};
    g_autofree reader_t *crowd = join_crowd(&office, LANE_CROWD);
    cr_assert_eq(strlen(serve_at(&office, 0)), (size_t)pace_slice_us(0) / WRITE_US);
    cr_assert_leq(lanes_due_us(&office.lanes), office.now_us);

    reader_t readers[3] = {0};
    join(&office, &readers[0], 'a', LANE_GROUP);
    join(&office, &readers[1], 'b', LANE_GROUP);
    join(&office, &readers[2], 'c', LANE_PROMPT);
    cr_assert(g_str_has_prefix(serve_at(&office, office.now_us), "ca.b..."), "%s", office.served);
    cr_assert_not_null(crowd[CROWD_SIZE - 1].place.node.data);
}

Test(lanes, replies_do_not_use_up_the_slice)
{
    office_t office = {0};
    reader_t reader = {0};
    join(&office, &reader, 'a', LANE_GROUP);
    g_autofree reader_t *crowd = join_crowd(&office, LANE_PROMPT);
    cr_assert_eq(strlen(serve_at(&office, 0)), CROWD_SIZE + 1);
    cr_assert_null(crowd[CROWD_SIZE - 1].place.node.data);
}

Test(lanes, output_that_is_long_overdue_is_caught_up_with)
{
    office_t office = {0};
    g_autofree reader_t *crowd = join_crowd(&office, LANE_GROUP);
    cr_assert_eq(strlen(serve_at(&office, G_USEC_PER_SEC)), CROWD_SIZE);
    cr_assert_null(crowd[CROWD_SIZE - 1].place.node.data);
}

Test(lanes, a_reply_waits_its_turn_only_while_the_group_lane_is_behind)
{
    office_t office = {0};
    reader_t readers[4] = {0};
    join(&office, &readers[0], 'a', LANE_GROUP);
    join(&office, &readers[1], 'b', LANE_GROUP);
    join(&office, &readers[2], 'c', LANE_GROUP);
    pace_advance(&office.lanes.pace, LANES_BEHIND_US);
    join(&office, &readers[2], 'c', LANE_PROMPT);
    pace_advance(&office.lanes.pace, LANES_BEHIND_US + 1);
    join(&office, &readers[1], 'b', LANE_PROMPT);
    join(&office, &readers[3], 'd', LANE_PROMPT);
    cr_assert_str_eq(serve_at(&office, LANES_BEHIND_US + 1), "cdab");
}
