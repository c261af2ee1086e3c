/* Colours, which are stored and sent as six hexadecimal digits in upper case. */
#pragma once

#include <stdbool.h>

/* The colour that has that name, in any letter case; or NULL. */
const char *colour_by_name(const char *name);

/* Its name, or `colour` itself if it has none. */
const char *colour_name(const char *colour);

/* Whether post-its come in it. */
bool colour_is_of_paper(const char *colour);
