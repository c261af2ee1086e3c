/* A station's timers, soonest first.
 *
 * An alarm only ever moves earlier, which keeps the common case, a deadline that is pushed back,
 * free. So it may ring with nothing due, and its owner then sets it again. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Part of its owner. Zero it, and set `owner`. */
typedef struct {
    void *owner;
    int64_t at_ms;
    GSequenceIter *place;
} alarm_t;

/* `alarms` is a g_sequence_new(NULL). Makes the alarm ring no later than `at_ms`. */
void alarm_set(GSequence *alarms, alarm_t *alarm, int64_t at_ms);
void alarm_cancel(alarm_t *alarm);

/* Removes an alarm that is due and returns its owner, or NULL. */
void *alarms_take_due(GSequence *alarms, int64_t now_ms);

/* INT64_MAX if none is set. */
int64_t alarms_next_ms(GSequence *alarms);
