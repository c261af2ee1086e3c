/* What desks and gateways both know of mutes and bans. */
#pragma once

#include "messages/moderation.pb-c.h"

#include <glib.h>
#include <stdbool.h>

/* Whether what was typed is meant as an address or a network. No player's name looks like one. */
bool sanction_names_network(const char *typed);

/* The target as it is stored, which the caller owns. NULL if it is a malformed network. */
char *sanction_target_of(const char *typed, GError **error);

/* What the player is told: that they are muted or banned, for how long, and why. The caller owns
 * it. */
char *sanction_explain(const Warren__Sanction *sanction, int64_t now_ms);
