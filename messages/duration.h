/* Lengths of time as people write them: `500ms`, `30s`, `1.5s`, `1h30m`, `2d` or `never`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Long enough never to pass, and short enough to add to any time. */
#define DURATION_NEVER_MS (INT64_MAX / 4)

enum {
    MS_PER_SECOND = 1000,
    DURATION_TEXT_BYTES = 24,
};

bool duration_parse(const char *text, int64_t *ms, GError **error);

/* Writes `ms` in the largest unit that keeps it whole, and returns `text`. */
char *duration_format(int64_t ms, char text[DURATION_TEXT_BYTES]);

/* The seconds that a countdown shows: a part of one counts as one. `ms` is not negative. */
int64_t duration_seconds_left(int64_t ms);
