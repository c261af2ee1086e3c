/* What rooms and gateways both know of a player's preferences. */
#pragma once

#include "messages/stored.pb-c.h"

#include <stdbool.h>

/* Columns to wrap text at. */
enum {
    WIDTH_MIN = 20,
    WIDTH_MAX = 500,
};

/* NULL if the player has not chosen. `preferences` may be NULL, here and below. */
Warren__Preferences__Membership *preferences_membership(const Warren__Preferences *preferences,
                                                        const char *channel);

bool preferences_has_joined(const Warren__Preferences *preferences, const char *channel,
                            bool by_default);
