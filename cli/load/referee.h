/* Judges what became of each request, and counts it. */
#pragma once

#include "cli/load/bot.h"
#include "cli/load/tally.h"

void referee_count(tally_t *tally, const atlas_t *atlas, const bot_t *bot,
                   const bot_result_t *result);
