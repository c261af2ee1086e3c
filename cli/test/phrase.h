/* Text that a scenario looks for: whole words within one line, in any case and with any spacing.
 * A `*` stands for anything. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` is valid UTF-8, with single spaces. Quotes around it are not part of it. */
GRegex *phrase_compile(const char *text, GError **error);
bool phrase_is_in(const GRegex *phrase, const char *line);
