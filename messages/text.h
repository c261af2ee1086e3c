/* Text from outside, made safe to show. */
#pragma once

/* One line of valid UTF-8, with nothing that steers a terminal or reorders the text around it.
 * Tabs and line breaks become spaces. The caller owns it. */
char *text_clean_line(const char *text);
