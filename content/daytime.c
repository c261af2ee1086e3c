#include "content/daytime.h"

#include <glib.h>
#include <string.h>

bool daytime_parse(const char *text, uint32_t *minute)
{
    size_t hour_digits = strspn(text, G_CSET_DIGITS);
    if (hour_digits < 1 || hour_digits > 2 || text[hour_digits] != ':') {
        return false;
    }
    const char *rest = text + hour_digits + 1;
    if (strspn(rest, G_CSET_DIGITS) != 2 || rest[2] != '\0') {
        return false;
    }
    guint64 minutes = g_ascii_strtoull(rest, NULL, 10);
    guint64 total = g_ascii_strtoull(text, NULL, 10) * MINUTES_PER_HOUR + minutes;
    *minute = (uint32_t)(total % MINUTES_PER_DAY);
    return minutes < MINUTES_PER_HOUR && total <= MINUTES_PER_DAY;
}

uint32_t daytime_of(const char *text)
{
    uint32_t minute = 0;
    return daytime_parse(text, &minute) ? minute : 0;
}

bool hours_parse(const char *text, hours_t *hours)
{
    *hours = (hours_t){0};
    if (g_ascii_strcasecmp(text, "always") == 0) {
        return true;
    }
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    return g_strv_length(ends) == 2 && daytime_parse(g_strstrip(ends[0]), &hours->opens) &&
           daytime_parse(g_strstrip(ends[1]), &hours->closes);
}

static bool has_minute(hours_t hours, uint32_t minute)
{
    if (hours.opens < hours.closes) {
        return minute >= hours.opens && minute < hours.closes;
    }
    return minute >= hours.opens || minute < hours.closes;
}

bool hours_contain(char *const *hours, size_t count, uint32_t minute)
{
    for (size_t i = 0; i < count; i++) {
        hours_t span;
        if (hours_parse(hours[i], &span) && has_minute(span, minute)) {
            return true;
        }
    }
    return false;
}
