/* What bots need from the admin desk before they can play. Results live in `arena`. */
#pragma once

#include "cli/admin_client.h"

/* Puts a bot in each of `seats`, which are room ids, and returns their logins in that order. */
const Warren__BotLogin *enlist_bots(admin_client_t *admin, const GPtrArray *seats, arena_t *arena,
                                    GError **error);
