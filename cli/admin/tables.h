/* A reply for people to read, whatever its fields. */
#pragma once

#include <jansson.h>

/* Prints the object's scalars a line each, and then each list of objects as a table. */
void tables_print(json_t *object);
