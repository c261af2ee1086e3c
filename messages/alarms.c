#include "messages/alarms.h"

static int compare_times(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    int64_t left_ms = ((const alarm_t *)left)->at_ms;
    int64_t right_ms = ((const alarm_t *)right)->at_ms;
    return (left_ms > right_ms) - (left_ms < right_ms);
}

void alarm_set(GSequence *alarms, alarm_t *alarm, int64_t at_ms)
{
    if (at_ms == INT64_MAX || (alarm->place != NULL && alarm->at_ms <= at_ms)) {
        return;
    }
    alarm_cancel(alarm);
    alarm->at_ms = at_ms;
    alarm->place = g_sequence_insert_sorted(alarms, alarm, compare_times, NULL);
}

void alarm_cancel(alarm_t *alarm)
{
    g_clear_pointer(&alarm->place, g_sequence_remove);
}

static alarm_t *soonest(GSequence *alarms)
{
    GSequenceIter *first = g_sequence_get_begin_iter(alarms);
    return g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
}

void *alarms_take_due(GSequence *alarms, int64_t now_ms)
{
    alarm_t *alarm = soonest(alarms);
    if (alarm == NULL || alarm->at_ms > now_ms) {
        return NULL;
    }
    alarm_cancel(alarm);
    return alarm->owner;
}

int64_t alarms_next_ms(GSequence *alarms)
{
    const alarm_t *alarm = soonest(alarms);
    return alarm == NULL ? INT64_MAX : alarm->at_ms;
}
