/* Checks of a request's headers. An absent header is NULL. */
#pragma once

#include <stdbool.h>

/* Whether the request is addressed to loopback, and comes from no other site's page. Another site
 * can point its own name at 127.0.0.1, but then that name is the Host. Any port will do, as a
 * tunnel may change it. */
bool guard_is_local(const char *host, const char *origin);

/* The time that this takes does not depend on how much of the token is right. */
bool guard_has_token(const char *authorization, const char *token);
