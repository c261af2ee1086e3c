/* What the whole world shares: the clock, each zone's threat and the world's variables.
 *
 * An actor reads its worker's copy, and asks for a change by durable mail. So the step that asks
 * does not see the change, and the next ones may not yet. */
#pragma once

#include "actors/step.h"

enum {
    COMMONS_VARIABLES_MAX = 4096,
    COMMONS_KEY_BYTES_MAX = 128,
    COMMONS_TEXT_BYTES_MAX = 1024,
    COMMONS_SECONDS_PER_MINUTE = 60,
    COMMONS_SECONDS_PER_DAY = 24 * 60 * COMMONS_SECONDS_PER_MINUTE,
};

/* Millions of years, and far from overflowing. */
#define COMMONS_CLOCK_OFFSET_MAX_S INT64_C(1000000000000000)

/* World seconds: Unix seconds times the clock's speed, and all that it has been advanced by. */
int64_t commons_clock_s(const step_t *step);

/* Of the day. */
uint32_t commons_minute(const step_t *step);
Warren__DayPart commons_day_part(const step_t *step);

/* In the step's scratch memory. */
Warren__WorldTime *commons_time(step_t *step);

uint32_t commons_threat(const step_t *step, const char *zone);

/* NULL if it is unset. It lasts for the step. */
const Warren__Variable *commons_variable(const step_t *step, const char *key);

/* Each of these makes the step durable, unless it asks for no change. */

void commons_raise_threat(step_t *step, const char *zone, uint32_t amount);

/* With no value, it is unset. One past the limits above is dropped, with a line in the log. */
void commons_set_variable(step_t *step, const Warren__Variable *variable);

/* The clock only runs forward. */
void commons_advance_clock(step_t *step, int64_t seconds);

/* --- For the owner, whose commons are newer than its worker's. --- */

/* The clock and its reading, given how far it has been advanced. */
int64_t commons_clock_with(const step_t *step, int64_t offset_s);
Warren__WorldTime *commons_time_at(step_t *step, int64_t clock_s);

/* The meter as it stands now. Its time is that of its last fall, so a rise delays no fading. */
Warren__Threat commons_fade(const step_t *step, const Warren__Threat *threat);
