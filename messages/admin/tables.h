/* A reply for people to read, whatever its fields. */
#pragma once

#include <jansson.h>

/* The object's scalars and lists of words a line each, and then its other lists as tables. The
 * caller owns the text. */
char *tables_format(json_t *object);
