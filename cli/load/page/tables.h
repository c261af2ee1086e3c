/* The page's tables, each a section of its own. */
#pragma once

#include <glib.h>
#include <jansson.h>

void page_add_actions(GString *html, json_t *result);
void page_add_errors(GString *html, json_t *result);
void page_add_steps(GString *html, const json_t *steps);
