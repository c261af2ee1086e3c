/* The search for the most players that a server holds within a p99. It doubles the players until a
 * step fails, and then halves the gap. It knows no protocol, clock or socket: the caller plays each
 * step, and says how it went. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    RAMP_FIRST_PLAYERS_MAX = 100,
    RAMP_PRECISION_PERCENT = 5,
    RAMP_BUSY_CPU_PERCENT = 85, /* A generator above this cannot be sure to keep time. */
};

/* What one step measured. */
typedef struct {
    uint64_t answers;
    uint64_t errors; /* With failed logins, disconnects and events that were not delivered. */
    double p99_ms;   /* From the intended times of sending. */
    double generator_cpu_percent;
    double generator_late_p99_ms;
} ramp_sample_t;

typedef enum {
    RAMP_STEP_HELD,
    RAMP_STEP_SLOW,
    RAMP_STEP_ERRORS,
    RAMP_STEP_EMPTY,     /* It measured nothing. */
    RAMP_STEP_GENERATOR, /* It failed, but the generator may be why. */
} ramp_step_t;

typedef enum {
    RAMP_LIMIT_UNKNOWN, /* The search is not over. */
    RAMP_LIMIT_SERVER,
    RAMP_LIMIT_GENERATOR,
    RAMP_LIMIT_CEILING,
} ramp_limit_t;

/* Start with the first two set, and above 0. */
typedef struct {
    uint32_t ceiling;
    double max_p99_ms;
    uint32_t first;      /* Optional: a guess to start from, */
    uint32_t stride;     /* and the first move away from it, which then doubles. */
    uint32_t held;       /* The most players that have held, or 0. */
    uint32_t failed;     /* The fewest that have not, or 0, */
    ramp_step_t failure; /* and why. */
} ramp_t;

/* The players of the next step, or 0 once the search is over. */
uint32_t ramp_next(const ramp_t *ramp);

/* Takes the result of the step that ramp_next asks for. */
ramp_step_t ramp_record(ramp_t *ramp, const ramp_sample_t *sample);

ramp_limit_t ramp_limit(const ramp_t *ramp);
