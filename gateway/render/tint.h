/* Which colour a message has. */
#pragma once

#include "gateway/galley.h"
#include "messages/client.pb-c.h"

/* It differs between viewers only where their words do. `viewer` may be NULL. */
tint_t render_tint(const Warren__Event *event, const char *viewer);
