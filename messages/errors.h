/* The one GError domain. Errors are told apart by their messages, which are for people. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `*error`, unless `error` is NULL. */
void error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets the error and is false, for `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
