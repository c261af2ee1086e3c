#include "cli/admin/dashboard/guard.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#define LOOPBACK_HOST "\\A(localhost|127(\\.[0-9]{1,3}){3}|\\[::1\\])(:[0-9]{1,5})?\\z"

bool guard_is_local(const char *host, const char *origin)
{
    if (host == NULL ||
        !g_regex_match_simple(LOOPBACK_HOST, host, G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
        return false;
    }
    g_autofree char *own = g_strconcat("http://", host, NULL);
    return origin == NULL || g_ascii_strcasecmp(origin, own) == 0;
}

bool guard_has_token(const char *authorization, const char *token)
{
    g_autofree char *expected = g_strconcat("Bearer ", token, NULL);
    size_t size = strlen(expected);
    return authorization != NULL && strlen(authorization) == size &&
           sodium_memcmp(authorization, expected, size) == 0;
}
