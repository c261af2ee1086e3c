/* What comes of one bot's fights: whom it kills, when it dies, and what follows it. */
#pragma once

#include "cli/load/news.h"
#include "messages/client.pb-c.h"

#include <glib.h>
#include <stdbool.h>

typedef struct feud feud_t;

/* `player` is the bot's id. */
feud_t *feud_new(const char *player);
void feud_free(feud_t *feud);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(feud_t, feud_free)

news_t feud_hear(feud_t *feud, const Warren__Event *event);

/* The room that it was in before this one, or NULL. */
const char *feud_last_room(const feud_t *feud);

/* Whether it has just run from a creature that may yet follow. The time is the monotonic one. */
bool feud_expects_pursuer(const feud_t *feud, int64_t now_us);
