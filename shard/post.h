/* One actor's durable mail.
 *
 * The sender commits a letter with its own change, and resends it until it is acknowledged. The
 * receiver takes each peer's letters in order, and commits a letter's effect together with its
 * number. So a letter takes effect exactly once, and all that is kept of it afterwards is three
 * counters per pair of actors. */
#pragma once

#include "actors/step.h"

typedef struct post post_t;

post_t *post_load(const Warren__Rows *rows);
void post_free(post_t *post);

/* Numbers the step's letters, and turns them into Mail envelopes. */
void post_send_letters(post_t *post, step_t *step);

/* Whether `number` is the very next letter from `peer`. */
bool post_expects(const post_t *post, const char *peer, uint64_t number);

/* Records that the expected letter has taken effect, which makes the step durable. */
void post_count_received(post_t *post, const char *peer, step_t *step);

/* Tells `peer` how far its letters have taken effect. */
void post_acknowledge(const post_t *post, const char *peer, step_t *step);

void post_on_acknowledgement(post_t *post, const char *peer, uint64_t number, int64_t now_ms);

void post_resend_due(post_t *post, step_t *step);
int64_t post_deadline_ms(const post_t *post);

/* Letters that have not been acknowledged. */
size_t post_pending(const post_t *post);

void post_save(post_t *post, step_t *step);
bool post_has_unsaved(const post_t *post);
