/* No acknowledged ban, mute, role or change of password is ever lost, and no command of a member
 * of staff is applied twice. Each ban and mute is of a new network, in which no bot is. */
#pragma once

#include "messages/admin.pb-c.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/truth.h"

typedef struct moderation moderation_t;

moderation_t *moderation_new(void);
void moderation_free(moderation_t *moderation);

/* The caller owns these three. The second is one that is banned, if there is any. */
char *moderation_new_network(sim_t *sim);
char *moderation_banned_network(sim_t *sim);
char *moderation_new_hash(sim_t *sim);

/* The operator's latest order, and its success. */
void moderation_note_order(sim_t *sim, const Warren__AdminRequest *request);
void moderation_note_success(sim_t *sim);

void moderation_note_reply(connection_t *connection, const pending_t *request,
                           const Warren__Reply *reply);

void moderation_check(sim_t *sim, const reality_t *reality);
