#include "cli/load/page/html.h"

#include <math.h>
#include <string.h>

/* From these on, rounding would show a fourth digit. */
#define TWO_DECIMALS_BELOW 9.995
#define ONE_DECIMAL_BELOW 99.95

enum {
    GROUP_DIGITS = 3
};

void html_add(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, markup);
}

html_number_t html_number(double number)
{
    if (isnan(number)) {
        return (html_number_t){"–"};
    }
    int decimals =
        number == floor(number) ? 0 : (number < TWO_DECIMALS_BELOW) + (number < ONE_DECIMAL_BELOW);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%.*f", decimals, number);
    for (gssize at = (gssize)strcspn(text->str, ".") - GROUP_DIGITS; at > 0; at -= GROUP_DIGITS) {
        g_string_insert_c(text, at, ',');
    }
    html_number_t shown;
    g_strlcpy(shown.text, text->str, sizeof(shown.text));
    return shown;
}
