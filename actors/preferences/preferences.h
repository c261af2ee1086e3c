/* What a player chooses about text and channels. It is kept with the character, so it goes wherever
 * that does. The gateway, which acts on it, gets a copy at each attach and each change. */
#pragma once

#include "actors/verbs/verb.h"

/* To change. Call preferences_publish afterwards. */
Warren__Preferences *preferences_edit(deed_t *deed);
void preferences_publish(deed_t *deed);

/* `colour` with two operands is the keepsakes' verb. */
void verb_prefer_colour(deed_t *deed);
void verb_prefer_width(deed_t *deed);
