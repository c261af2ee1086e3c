/* Puts off the signals that end a program, so that it can first remove its files. */
#pragma once

#include <stdbool.h>

typedef enum {
    INTERRUPTION_FIRST, /* A second signal ends the program at once, in case it is stuck. */
    INTERRUPTION_EVERY, /* Each also ends a blocking call, so that the program can give up. */
} interruption_t;

void interruption_hold(interruption_t held);
bool interruption_is_pending(void);

/* A signal that came meanwhile takes effect. */
void interruption_release(void);
