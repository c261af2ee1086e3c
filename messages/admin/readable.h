/* Recasts the parts of a reply that suit programs better than people. */
#pragma once

#include "messages/admin.pb-c.h"

#include <jansson.h>

/* The reply's body, which may be empty. The caller owns it. */
json_t *readable_body(const Warren__AdminReply *reply);

/* Changes `body`, the reply's body as JSON, for printing as tables. */
void readable_recast(json_t *body, Warren__AdminReply__BodyCase kind);
