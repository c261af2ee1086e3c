#include "messages/preferences.h"

#include <string.h>

Warren__Preferences__Membership *preferences_membership(const Warren__Preferences *preferences,
                                                        const char *channel)
{
    for (size_t i = 0; preferences != NULL && i < preferences->n_memberships; i++) {
        if (strcmp(preferences->memberships[i]->channel, channel) == 0) {
            return preferences->memberships[i];
        }
    }
    return NULL;
}

bool preferences_has_joined(const Warren__Preferences *preferences, const char *channel,
                            bool by_default)
{
    const Warren__Preferences__Membership *chosen = preferences_membership(preferences, channel);
    return chosen != NULL ? chosen->joined : by_default;
}
