/* The gateways that bots can dial, which take turns. */
#pragma once

#include "cli/load/websocket.h"

#include <stdbool.h>

typedef struct gateways gateways_t;

gateways_t *gateways_new(uv_loop_t *loop);

/* Only when no socket from its dialers is left. */
void gateways_free(gateways_t *gateways);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gateways_t, gateways_free)

/* Makes `addresses`, which are HOST:PORT and not empty, the ones to dial from now on. */
bool gateways_list(gateways_t *gateways, char *const *addresses, GError **error);

/* The next in turn. It is `shunned`, which may be NULL, only if there is no other. */
dialer_t *gateways_next(gateways_t *gateways, const dialer_t *shunned);
