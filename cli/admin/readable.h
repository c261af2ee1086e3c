/* Recasts the parts of a reply that suit programs better than people. */
#pragma once

#include "messages/admin.pb-c.h"

#include <jansson.h>

/* Changes `body`, the reply's body as JSON, for printing as tables. */
void readable_recast(json_t *body, Warren__AdminReply__BodyCase kind);
