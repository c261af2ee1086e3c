/* A thread that does one blocking chore again and again, beside a loop that must not wait. */
#pragma once

#include <glib.h>

typedef struct routine routine_t;

/* Each call of `chore` follows a rest of `rest_ms`. The thread takes no signals. */
routine_t *routine_start(void (*chore)(void *context), void *context, int rest_ms, GError **error);

/* Waits for the chore in progress, if there is one. */
void routine_stop(routine_t *routine);
