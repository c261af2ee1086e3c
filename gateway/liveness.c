#include "gateway/liveness.h"

#include <glib.h>

enum {
    BEATS_PER_TIMEOUT = 400
};

void liveness_hear(liveness_t *liveness, int64_t now_ms)
{
    liveness->heard_ms = now_ms;
    liveness->is_probed = false;
}

/* After three eighths to half of the timeout, which leaves the other half for the answer. It is
 * moved back to a beat that all links share, since a waking costs far more than a probe. */
static int64_t probe_time_ms(const liveness_t *liveness, int64_t timeout_ms, int64_t silent_from_ms)
{
    double share = (double)liveness->stagger / UINT8_MAX;
    int64_t due_ms = silent_from_ms + timeout_ms / 2 - (int64_t)(share * (double)timeout_ms / 8);
    return due_ms - due_ms % MAX(timeout_ms / BEATS_PER_TIMEOUT, 1);
}

liveness_step_t liveness_check(liveness_t *liveness, const Warren__Limits *limits, bool is_paused,
                               int64_t now_ms, int64_t *next_ms)
{
    int64_t idle_at_ms = liveness->heard_ms + limits->idle_timeout_millis;
    if (!liveness->answers_probes) {
        *next_ms = idle_at_ms;
        return now_ms < idle_at_ms ? LIVENESS_WAIT : LIVENESS_GIVE_UP;
    }

    *next_ms = probe_time_ms(liveness, limits->link_timeout_millis, now_ms);
    if (is_paused) {
        /* The probe still makes TCP find out whether anyone is there. */
        return now_ms < idle_at_ms ? LIVENESS_PROBE : LIVENESS_GIVE_UP;
    }
    if (liveness->is_probed) {
        /* Counted from the probe, so that a stall of our own drops nobody. */
        *next_ms = liveness->probed_ms + limits->link_timeout_millis / 2;
        return now_ms < *next_ms ? LIVENESS_WAIT : LIVENESS_GIVE_UP;
    }
    int64_t probe_at_ms = probe_time_ms(liveness, limits->link_timeout_millis, liveness->heard_ms);
    if (now_ms < probe_at_ms) {
        *next_ms = probe_at_ms;
        return LIVENESS_WAIT;
    }
    liveness->is_probed = true;
    liveness->probed_ms = now_ms;
    return LIVENESS_PROBE;
}
