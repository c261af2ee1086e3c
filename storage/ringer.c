#include "storage/ringer.h"

typedef enum {
    LANE_FRESH,
    LANE_OVERDUE,
    LANE_COUNT,
} lane_t;

static const size_t PER_ROUND[LANE_COUNT] = {
    [LANE_FRESH] = RINGER_FRESH_PER_ROUND,
    [LANE_OVERDUE] = RINGER_OVERDUE_PER_ROUND,
};

/* An alarm that has rung, and has not been rewritten. */
typedef struct {
    int64_t at_ms;
    int64_t again_at_ms;
    lane_t lane;
} call_t;

struct ringer {
    store_t *store;
    ringer_ring_t ring;
    void *context;
    arena_t *scratch;

    GHashTable *calls; /* By actor. */
    size_t unanswered[LANE_COUNT];
    /* How far the overdue lane has come. It goes on to the end before it starts again, so actors
     * that never answer cannot keep the others from their turn. */
    int64_t swept_at_ms;
    char *swept_actor; /* NULL at the start. */

    int64_t rested_at_ms;
    int64_t due_at_ms;
};

ringer_t *ringer_new(store_t *store, ringer_ring_t ring, void *context)
{
    ringer_t *ringer = g_new(ringer_t, 1);
    *ringer = (ringer_t){.store = store,
                         .ring = ring,
                         .context = context,
                         .scratch = arena_new(),
                         .calls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return ringer;
}

void ringer_free(ringer_t *ringer)
{
    if (ringer != NULL) {
        arena_free(ringer->scratch);
        g_hash_table_unref(ringer->calls);
        g_free(ringer->swept_actor);
        g_free(ringer);
    }
}

static void wake_by(ringer_t *ringer, int64_t at_ms)
{
    ringer->due_at_ms = MIN(ringer->due_at_ms, MAX(at_ms, ringer->rested_at_ms));
}

void ringer_note_commit(ringer_t *ringer, const Warren__ActorWrite *writes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const call_t *call = g_hash_table_lookup(ringer->calls, writes[i].actor);
        int64_t at_ms = 0;
        if (call != NULL && store_alarm_of(ringer->store, writes[i].actor, &at_ms, NULL) &&
            at_ms != call->at_ms) {
            ringer->unanswered[call->lane]--;
            g_hash_table_remove(ringer->calls, writes[i].actor);
        }
    }
    wake_by(ringer, 0);
}

static void give_up_old_calls(ringer_t *ringer, int64_t now_ms)
{
    GHashTableIter calls;
    g_hash_table_iter_init(&calls, ringer->calls);
    for (call_t *call; g_hash_table_iter_next(&calls, NULL, (void **)&call);) {
        if (call->again_at_ms <= now_ms) {
            ringer->unanswered[call->lane]--;
            g_hash_table_iter_remove(&calls);
        } else {
            wake_by(ringer, call->again_at_ms);
        }
    }
}

static void call_actor(ringer_t *ringer, lane_t lane, stored_alarm_t alarm, int64_t now_ms)
{
    call_t *call = g_new(call_t, 1);
    *call = (call_t){.at_ms = alarm.at_ms, .again_at_ms = now_ms + RINGER_AGAIN_MS, .lane = lane};
    g_hash_table_insert(ringer->calls, g_strdup(alarm.actor), call);
    ringer->unanswered[lane]++;
    wake_by(ringer, call->again_at_ms);
    ringer->ring(ringer->context, alarm.actor);
}

/* Rings the lane's share of the alarms after `*place` that are due by `until_ms`, and moves the
 * place past them. Returns whether that was all of them. */
static bool ring_lane(ringer_t *ringer, lane_t lane, stored_alarm_t *place, int64_t until_ms,
                      int64_t now_ms)
{
    size_t share = MIN(PER_ROUND[lane], RINGER_UNANSWERED_MAX - ringer->unanswered[lane]);
    if (share == 0) {
        return false; /* An answer or a call that is given up brings the next round. */
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) alarms =
        store_alarms(ringer->store, *place, share + g_hash_table_size(ringer->calls) + 1,
                     ringer->scratch, &error);
    if (alarms == NULL) {
        g_warning("cannot read the stored alarms: %s", error->message);
        ringer->rested_at_ms = now_ms + RINGER_AGAIN_MS;
        wake_by(ringer, now_ms);
        return false;
    }
    for (guint i = 0; i < alarms->len; i++) {
        stored_alarm_t alarm = g_array_index(alarms, stored_alarm_t, i);
        if (alarm.at_ms > until_ms) {
            wake_by(ringer, alarm.at_ms > now_ms ? alarm.at_ms : STORE_NO_ALARM);
            return true;
        }
        if (share == 0) {
            wake_by(ringer, now_ms);
            return false;
        }
        if (!g_hash_table_contains(ringer->calls, alarm.actor)) {
            call_actor(ringer, lane, alarm, now_ms);
            share--;
        }
        *place = alarm;
    }
    return true;
}

static void ring_overdue(ringer_t *ringer, int64_t now_ms)
{
    bool is_midway = ringer->swept_actor != NULL;
    stored_alarm_t place = {INT64_MIN, ""};
    if (is_midway) {
        place = (stored_alarm_t){ringer->swept_at_ms, ringer->swept_actor};
    }
    bool is_at_end = ring_lane(ringer, LANE_OVERDUE, &place, now_ms - RINGER_FRESH_MS, now_ms);
    char *former = ringer->swept_actor; /* `place` may still borrow it. */
    ringer->swept_actor = is_at_end ? NULL : g_strdup(place.actor);
    g_free(former);
    ringer->swept_at_ms = place.at_ms;
    if (is_at_end && is_midway) {
        wake_by(ringer, now_ms);
    }
}

static void ring_fresh(ringer_t *ringer, int64_t now_ms)
{
    stored_alarm_t place = {now_ms - RINGER_FRESH_MS + 1, ""};
    if (!ring_lane(ringer, LANE_FRESH, &place, now_ms, now_ms)) {
        wake_by(ringer, now_ms + RINGER_FRESH_MS); /* Then they are the other lane's. */
    }
}

int64_t ringer_turn(ringer_t *ringer, int64_t now_ms)
{
    if (now_ms >= ringer->due_at_ms) {
        ringer->rested_at_ms = now_ms + RINGER_PAUSE_MS;
        ringer->due_at_ms = STORE_NO_ALARM;
        give_up_old_calls(ringer, now_ms);
        ring_fresh(ringer, now_ms);
        ring_overdue(ringer, now_ms);
        arena_reset(ringer->scratch);
    }
    return ringer->due_at_ms;
}
