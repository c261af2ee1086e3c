/* Tells each bot of a playbook what to type next, and when. */
#pragma once

#include "cli/load/bots/playbook.h"

typedef struct prompter prompter_t;

/* Borrows `playbook`. Bots with no think time take `rate` turns a second. */
prompter_t *prompter_new(const playbook_t *playbook, uint32_t players, double rate);
void prompter_free(prompter_t *prompter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(prompter_t, prompter_free)

/* The next step on login that can be done. False once there are no more. An intent lasts until the
 * next is asked for. */
bool prompter_next_on_login(prompter_t *prompter, uint32_t player, const situation_t *situation,
                            intent_t *intent);

/* The next action. False if none can be done. */
bool prompter_next_action(prompter_t *prompter, uint32_t player, const situation_t *situation,
                          intent_t *intent);

/* The time until the bot's next turn. `cue` is what it has just done, and may be NULL. */
int64_t prompter_think_us(const prompter_t *prompter, uint32_t player, const cue_t *cue,
                          GRand *dice);
