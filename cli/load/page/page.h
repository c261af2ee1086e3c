/* A run's result as one web page, which has no script and loads nothing. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Fails if the page could not be written there. It leaves the path as it was. */
bool page_check_path(const char *path, GError **error);

bool page_write(const char *path, json_t *result, GError **error);
