/* Times of day, as world files write them: `08:00`, and hours such as `22:00-06:00`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MINUTES_PER_HOUR = 60,
    MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR,
};

/* From `opens` up to `closes`, past midnight if need be. Equal times are the whole day. */
typedef struct {
    uint32_t opens;
    uint32_t closes;
} hours_t;

/* Gives the minute of the day. `24:00` is midnight. */
bool daytime_parse(const char *text, uint32_t *minute);

/* For the times of a loaded world, which are known to parse. */
uint32_t daytime_of(const char *text);

/* Takes `always` too. */
bool hours_parse(const char *text, hours_t *hours);

/* Whether any of a loaded world's `hours` has that minute of the day. */
bool hours_contain(char *const *hours, size_t count, uint32_t minute);
