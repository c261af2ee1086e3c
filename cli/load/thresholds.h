/* What a run must achieve to pass. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Each is 0 if it is not set, except that no errors are then allowed. */
typedef struct {
    int64_t max_p50_ms;
    int64_t max_p99_ms;
    double max_errors;
    bool errors_are_percent; /* Of the requests sent. */
    double min_rate;
    uint32_t min_players; /* That a ramp held. */
} thresholds_t;

/* Adds `ok` and `thresholds` to a run's result, and returns the first. */
bool thresholds_judge(const thresholds_t *thresholds, json_t *result);

/* A line for each threshold of a result that has been judged, and the verdict. The caller owns it.
 */
char *thresholds_text(const json_t *result);
