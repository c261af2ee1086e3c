/* What the JSON answers of all commands have in common. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A JSON string, whatever bytes `text` has. */
json_t *answer_text(const char *text);

/* Sets `ok` in `object`, and `error` unless that is NULL. Returns `object`. */
json_t *answer_with_outcome(json_t *object, const GError *error);
