/* A reply for people to read, whatever its fields. */
#pragma once

#include <jansson.h>

/* Prints the object's scalars and lists of words a line each, and then its other lists as tables.
 */
void tables_print(json_t *object);
