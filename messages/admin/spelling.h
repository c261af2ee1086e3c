/* An admin request in words again, for the log. */
#pragma once

#include "messages/admin.pb-c.h"

/* One clean line with no secret in it. The caller owns it. */
char *spelling_of_request(const Warren__AdminRequest *request);
