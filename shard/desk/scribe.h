/* Gets a desk's entries into the admin log, which the world actor keeps.
 *
 * An action is entered before it starts, and again with its outcome before the reply leaves. While
 * the world actor is out of reach, a bucket of accounts takes the entry as durable mail for it.
 * Neither wait is long, as operators must be able to act while nothing can commit; the scribe
 * then goes on trying. */
#pragma once

#include "messages/bus.pb-c.h"

#include <glib.h>
#include <stdbool.h>

typedef struct desk desk_t;
typedef struct job job_t;

typedef struct {
    GQueue notes; /* Those not known to be committed, oldest first. */
} scribe_t;

void scribe_clear(scribe_t *scribe);

/* Enters the job's action, and then calls `proceed`. */
void scribe_note_start(job_t *job, void (*proceed)(job_t *job));

/* Enters the job's outcome, and then sends a copy of `reply` to its client. */
void scribe_note_end(job_t *job, const Warren__AdminReply *reply);

bool scribe_holds_reply(const scribe_t *scribe, const char *client, uint64_t id);
void scribe_on_logged(desk_t *desk, const Warren__AdminLogEntry *entry);

/* Does what is due, and returns its next deadline. */
int64_t scribe_turn(desk_t *desk);
