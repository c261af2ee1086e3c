/* The pieces that rendered sentences are made of. Each function appends to `out`. */
#pragma once

#include "messages/client.pb-c.h"

#include <glib.h>

/* `text` and one LF, however it ended. Nothing if it is NULL or blank. */
void render_paragraph(GString *out, const char *text);

/* `text` with its first letter in upper case. */
void render_capitalized(GString *out, const char *text);

/* " (x3)", or nothing for one. */
void render_count(GString *out, uint64_t count);

/* The thing's name and quantity. */
void render_thing(GString *out, const Warren__Thing *thing);
