/* Brings back bots whose links have dropped: at once on another gateway, and then on each in turn.
 *
 * Threads: the loop's. */
#pragma once

#include "cli/load/bot.h"
#include "cli/load/gateways.h"

typedef struct resumer resumer_t;

/* Called from the loop for a bot that has been away for too long. It is off line by then. */
typedef void (*resumer_hook_t)(void *context, bot_t *bot, const char *last_reason);

/* Borrows `gateways`. */
resumer_t *resumer_new(uv_loop_t *loop, gateways_t *gateways, int64_t patience_ms,
                       resumer_hook_t give_up, void *context);

/* No call follows. The loop frees the resumer. */
void resumer_close(resumer_t *resumer);

/* The bot has lost its link, or an attempt to resume has failed. */
void resumer_note_loss(resumer_t *resumer, bot_t *bot, const char *reason);

/* The bot is back, or is not to come back. */
void resumer_forget(resumer_t *resumer, bot_t *bot);

bool resumer_has(const resumer_t *resumer, const bot_t *bot);
uint32_t resumer_count(const resumer_t *resumer);
