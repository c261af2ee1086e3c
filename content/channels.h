/* The world's chat channels, as its files list them. */
#pragma once

#include "content/checks.h"
#include "content/defaults.h"

enum {
    CHANNELS_MAX = 32,
    CHANNEL_NAME_BYTES_MAX = 24,
};

/* Every world has it. */
#define DEFAULT_CHANNEL "chat"

void channels_check(const checker_t *checker);

/* Puts the default channel first, unless the world lists it. */
void channels_supply_default(const filler_t *filler);

/* In any letter case. NULL if there is none. */
const Warren__ChatChannelDef *channels_find(const Warren__WorldDef *world, const char *name);
