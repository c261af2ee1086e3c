#include "messages/sanction.h"

#include "messages/address.h"
#include "messages/duration.h"
#include "messages/networks.h"

#include <inttypes.h>
#include <string.h>

enum {
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S,
};

bool sanction_names_network(const char *typed)
{
    return g_ascii_isdigit(typed[0]) || strpbrk(typed, ":/") != NULL;
}

char *sanction_target_of(const char *typed, GError **error)
{
    return sanction_names_network(typed) ? network_shorten(typed, error) : player_id_of(typed);
}

/* Rounded up, in the largest unit of which there are two. */
static void append_time_left(GString *text, int64_t seconds)
{
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"day", DAY_S}, {"hour", HOUR_S}, {"minute", MINUTE_S}, {"second", 1}};
    size_t unit = 0;
    while (unit + 1 < G_N_ELEMENTS(units) && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    int64_t count = (seconds + units[unit].seconds - 1) / units[unit].seconds;
    g_string_append_printf(text, " for %" PRId64 " more %s%s", count, units[unit].name,
                           count == 1 ? "" : "s");
}

char *sanction_explain(const Warren__Sanction *sanction, int64_t now_ms)
{
    GString *text = g_string_new(sanction->target[0] == '@' ? "You are " : "Your address is ");
    g_string_append(text, sanction->kind == WARREN__SANCTION__KIND__BAN ? "banned" : "muted");
    if (sanction->has_ends_at_ms) {
        int64_t ends_at_ms = CLAMP(sanction->ends_at_ms, now_ms, DURATION_NEVER_MS);
        append_time_left(text, duration_seconds_left(ends_at_ms - now_ms));
    } else {
        g_string_append(text, " until further notice");
    }
    g_string_append_c(text, '.');
    if (sanction->reason != NULL) {
        g_string_append_printf(text, " Reason: %s", sanction->reason);
    }
    return g_string_free(text, false);
}
