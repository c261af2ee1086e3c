/* The two ways in which anything variable gets into the page. */
#pragma once

#include <glib.h>

/* Appends markup. What `format` puts in for its arguments is escaped. */
void html_add(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

enum {
    HTML_NUMBER_BYTES = 48
};

typedef struct {
    char text[HTML_NUMBER_BYTES];
} html_number_t;

/* For people: 0.42, 12.3 or 1,234. A whole number has no decimals, and NAN is a dash. */
html_number_t html_number(double number);
