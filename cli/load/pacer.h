/* Plays a schedule on a libuv loop, by g_get_monotonic_time. libuv's own timers count whole
 * milliseconds, which would be most of the latency measured. */
#pragma once

#include "cli/load/schedule.h"

#include <uv.h>

typedef struct pacer pacer_t;
typedef void (*pacer_hook_t)(void *context, const turn_t *turn);

pacer_t *pacer_new(uv_loop_t *loop, pacer_hook_t hook, void *context, GError **error);

/* Calls the hook for each turn as it falls due. Borrows `schedule` until pacer_close. */
void pacer_start(pacer_t *pacer, schedule_t *schedule);

/* No call follows. The loop frees the pacer, which may be NULL. */
void pacer_close(pacer_t *pacer);
