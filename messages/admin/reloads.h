/* The outcome of a reload, in words. The caller owns each text, whose lines all end in newlines. */
#pragma once

#include "messages/reload.pb-c.h"

/* A line for each kind that was added to, changed or taken from. */
char *reloads_describe_changes(const Warren__Reload *reload);

/* A `file:line: message` for each. */
char *reloads_describe_problems(const Warren__Reload *reload);
