/* Puts off the signals that end a program, so that it can first remove its files. A second one is
 * not put off. */
#pragma once

#include <stdbool.h>

void interruption_hold(void);
bool interruption_is_pending(void);

/* A signal that came meanwhile takes effect. */
void interruption_release(void);
