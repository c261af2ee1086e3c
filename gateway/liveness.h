/* Decides when to probe a silent client, and when to give it up. It reads no clock. */
#pragma once

#include "messages/config.pb-c.h"

#include <stdbool.h>

typedef struct {
    int64_t heard_ms;
    int64_t probed_ms;
    bool is_probed;      /* Since it was last heard. */
    bool answers_probes; /* Otherwise only limits.idle_timeout applies. */
    uint8_t stagger;     /* Any value. It spreads the probes of clients that came together. */
} liveness_t;

typedef enum {
    LIVENESS_WAIT,
    LIVENESS_PROBE,
    LIVENESS_GIVE_UP,
} liveness_step_t;

void liveness_hear(liveness_t *liveness, int64_t now_ms);

/* What to do now. Unless that is to give up, `next_ms` is set to when to ask again. A link that
 * `is_paused` is not being read, so an answer could not be heard: it is only held to
 * limits.idle_timeout. */
liveness_step_t liveness_check(liveness_t *liveness, const Warren__Limits *limits, bool is_paused,
                               int64_t now_ms, int64_t *next_ms);
