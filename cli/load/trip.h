/* A bot's own teleport, followed from phase to phase. */
#pragma once

#include "cli/load/news.h"
#include "messages/client.pb-c.h"

#include <stdbool.h>

/* All zero to begin with. */
typedef struct {
    char *pad;         /* The one in use, or NULL if no teleport is under way. */
    char *origin;      /* The room where the latest began. */
    bool is_forwarded; /* It is between two rooms, and so between two pads. */
    bool has_come_out;
} trip_t;

void trip_clear(trip_t *trip);

/* Takes an occurrence in `room` whose actor is the bot. */
news_t trip_hear(trip_t *trip, const Warren__Occurrence *occurrence, const char *room);

/* A teleport can end untold, but not without freeing its pad. */
void trip_see_free_pad(trip_t *trip, const char *pad);

/* Takes a snapshot, which does not tell of teleports. `pad` is the likeliest to be in use by the
 * bot, or NULL. */
void trip_see_room(trip_t *trip, const char *pad);
