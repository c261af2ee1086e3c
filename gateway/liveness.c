#include "gateway/liveness.h"

void liveness_hear(liveness_t *liveness, int64_t now_ms)
{
    liveness->heard_ms = now_ms;
    liveness->is_probed = false;
}

/* From three eighths to half of the timeout, which leaves the other half for the answer. */
static int64_t silence_before_probe_ms(const liveness_t *liveness, int64_t timeout_ms)
{
    double share = (double)liveness->stagger / UINT8_MAX;
    return timeout_ms / 2 - (int64_t)(share * (double)timeout_ms / 8);
}

liveness_step_t liveness_check(liveness_t *liveness, const Warren__Limits *limits, bool is_paused,
                               int64_t now_ms, int64_t *next_ms)
{
    int64_t idle_at_ms = liveness->heard_ms + limits->idle_timeout_millis;
    if (!liveness->answers_probes) {
        *next_ms = idle_at_ms;
        return now_ms < idle_at_ms ? LIVENESS_WAIT : LIVENESS_GIVE_UP;
    }

    int64_t silence_ms = silence_before_probe_ms(liveness, limits->link_timeout_millis);
    *next_ms = now_ms + silence_ms;
    if (is_paused) {
        /* The probe still makes TCP find out whether anyone is there. */
        return now_ms < idle_at_ms ? LIVENESS_PROBE : LIVENESS_GIVE_UP;
    }
    if (liveness->is_probed) {
        /* Counted from the probe, so that a stall of our own drops nobody. */
        *next_ms = liveness->probed_ms + limits->link_timeout_millis / 2;
        return now_ms < *next_ms ? LIVENESS_WAIT : LIVENESS_GIVE_UP;
    }
    if (now_ms < liveness->heard_ms + silence_ms) {
        *next_ms = liveness->heard_ms + silence_ms;
        return LIVENESS_WAIT;
    }
    liveness->is_probed = true;
    liveness->probed_ms = now_ms;
    return LIVENESS_PROBE;
}
