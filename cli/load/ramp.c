#include "cli/load/ramp.h"

#include <glib.h>

enum {
    FIRST_SHARE_OF_CEILING = 8
};

/* While every step has gone the same way. */
static uint32_t move_from_guess(const ramp_t *ramp)
{
    uint32_t first = MIN(ramp->first, ramp->ceiling);
    uint32_t stride = MAX(ramp->stride, 1);
    if (ramp->failed > 0) {
        uint32_t move = MAX(stride, first - ramp->failed);
        return ramp->failed - MIN(move, (ramp->failed + 1) / 2);
    }
    if (ramp->held == 0) {
        return first;
    }
    uint32_t move = MIN(MAX(stride, ramp->held - first), ramp->ceiling - ramp->held);
    return move > 0 ? ramp->held + move : 0;
}

uint32_t ramp_next(const ramp_t *ramp)
{
    if (ramp->first > 0 && (ramp->held == 0 || ramp->failed == 0)) {
        return move_from_guess(ramp);
    }
    if (ramp->failed > 0) {
        uint64_t gap = ramp->failed - ramp->held;
        bool is_narrow = gap <= 1 || gap * 100 <= (uint64_t)ramp->held * RAMP_PRECISION_PERCENT;
        return is_narrow ? 0 : ramp->held + (uint32_t)(gap / 2);
    }
    if (ramp->held == 0) {
        uint32_t share = (ramp->ceiling - 1) / FIRST_SHARE_OF_CEILING + 1;
        return MIN(share, RAMP_FIRST_PLAYERS_MAX);
    }
    if (ramp->held == ramp->ceiling) {
        return 0;
    }
    return ramp->held + MIN(ramp->held, ramp->ceiling - ramp->held);
}

static ramp_step_t judge(const ramp_t *ramp, const ramp_sample_t *sample)
{
    bool is_busy = sample->generator_cpu_percent > RAMP_BUSY_CPU_PERCENT;
    if (sample->errors > 0) {
        return is_busy ? RAMP_STEP_GENERATOR : RAMP_STEP_ERRORS;
    }
    if (sample->answers == 0) {
        return RAMP_STEP_EMPTY;
    }
    if (sample->p99_ms <= ramp->max_p99_ms) {
        return RAMP_STEP_HELD;
    }
    /* A generator that is late in sending is as late again in reading. */
    bool is_late = sample->p99_ms - 2 * sample->generator_late_p99_ms <= ramp->max_p99_ms;
    return is_busy || is_late ? RAMP_STEP_GENERATOR : RAMP_STEP_SLOW;
}

ramp_step_t ramp_record(ramp_t *ramp, const ramp_sample_t *sample)
{
    uint32_t players = ramp_next(ramp);
    ramp_step_t step = judge(ramp, sample);
    if (step == RAMP_STEP_HELD) {
        ramp->held = players;
    } else {
        ramp->failed = players;
        ramp->failure = step;
    }
    return step;
}

ramp_limit_t ramp_limit(const ramp_t *ramp)
{
    if (ramp_next(ramp) > 0) {
        return RAMP_LIMIT_UNKNOWN;
    }
    if (ramp->failed == 0) {
        return RAMP_LIMIT_CEILING;
    }
    bool is_generator = ramp->failure == RAMP_STEP_GENERATOR || ramp->failure == RAMP_STEP_EMPTY;
    return is_generator ? RAMP_LIMIT_GENERATOR : RAMP_LIMIT_SERVER;
}
