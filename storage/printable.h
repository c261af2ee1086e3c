/* Stored text on its way into a message. A file may hold any bytes at all. */
#pragma once

/* Valid UTF-8 on one line, with other bytes as \xNN, and cut short if it is very long. The caller
 * owns it. */
char *printable(const char *text);
