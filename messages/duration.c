#include "messages/duration.h"

#include "messages/errors.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    DAY_MS = 86400000,
    DAYS_MAX = 36500,
};

static const struct {
    const char *name;
    int64_t ms;
} units[] = {{"d", DAY_MS}, {"h", 3600000}, {"m", 60000}, {"s", 1000}, {"ms", 1}};

/* Reads one number and its unit. Returns what follows them, or NULL. */
static const char *add_term(const char *text, double *total_ms)
{
    size_t digits = strspn(text, "0123456789.");
    char *end = NULL;
    double amount = g_ascii_strtod(text, &end);
    if (digits == 0 || end != text + digits) {
        return NULL;
    }
    const char *unit = end + strspn(end, " ");
    size_t letters = strcspn(unit, "0123456789. ");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strlen(units[i].name) == letters &&
            g_ascii_strncasecmp(unit, units[i].name, letters) == 0) {
            *total_ms += amount * (double)units[i].ms;
            return unit + letters + strspn(unit + letters, " ");
        }
    }
    return NULL;
}

bool duration_parse(const char *text, int64_t *ms, GError **error)
{
    if (g_ascii_strcasecmp(text, "never") == 0) {
        *ms = DURATION_NEVER_MS;
        return true;
    }
    if (g_ascii_isdigit(text[0]) && text[strspn(text, "0123456789.")] == '\0') {
        return FAIL(error, "'%.20s' needs a unit: add ms, s, m, h or d", text);
    }
    double total_ms = 0;
    const char *rest = text;
    do {
        rest = add_term(rest, &total_ms);
    } while (rest != NULL && *rest != '\0');
    if (rest == NULL) {
        return FAIL(error, "'%.80s' is not a duration such as 500ms, 30s, 5m, 1h30m or never",
                    text);
    }
    if (total_ms > (double)DAYS_MAX * DAY_MS) {
        return FAIL(error, "'%.80s' is longer than %dd; write never instead", text, DAYS_MAX);
    }
    *ms = llround(total_ms);
    return true;
}

char *duration_format(int64_t ms, char text[DURATION_TEXT_BYTES])
{
    if (ms >= DURATION_NEVER_MS || ms == 0) {
        g_strlcpy(text, ms == 0 ? "0s" : "never", DURATION_TEXT_BYTES);
        return text;
    }
    size_t unit = 0;
    while (ms % units[unit].ms != 0) {
        unit++;
    }
    snprintf(text, DURATION_TEXT_BYTES, "%" PRId64 "%s", ms / units[unit].ms, units[unit].name);
    return text;
}

int64_t duration_seconds_left(int64_t ms)
{
    return ms / MS_PER_SECOND + (ms % MS_PER_SECOND != 0);
}
