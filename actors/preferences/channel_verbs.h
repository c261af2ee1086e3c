/* World-wide chat channels. The room knows which there are and who has joined; the gateways carry
 * the lines, so a line needs no shard but the speaker's. */
#pragma once

#include "actors/verbs/verb.h"

/* The verb that speaks on the channel `name`, or NULL. Every other verb goes before it. */
const verb_t *channel_find_verb(const deed_t *deed, const char *name);

/* Speaks on the channel that has the verb's name. */
void verb_chat(deed_t *deed);
void verb_channel(deed_t *deed);
void verb_channels(deed_t *deed);
void verb_join(deed_t *deed);
void verb_leave(deed_t *deed);
