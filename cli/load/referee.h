/* Judges what became of each request, and counts it. */
#pragma once

#include "cli/load/bot.h"
#include "cli/load/tally.h"

/* `had_absentees`: some bot was disconnected while the request was unanswered. */
void referee_count(tally_t *tally, const atlas_t *atlas, const bot_t *bot,
                   const bot_result_t *result, bool had_absentees);

void referee_count_news(tally_t *tally, const atlas_t *atlas, const bot_t *bot, news_t news);
