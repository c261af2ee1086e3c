/* Sets a galley for one kind of terminal. */
#pragma once

#include "gateway/galley.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool has_colour;
    uint32_t width; /* In columns, from WIDTH_MIN to WIDTH_MAX; or 0 for no wrapping. */
} screen_t;

/* Appends valid UTF-8 in lines that end with CR LF. Each line's colour ends with it. The text's own
 * control characters are left out, but for tabs. */
void typeset(GString *out, const galley_t *galley, screen_t screen);
