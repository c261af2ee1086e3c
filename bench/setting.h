/* Where and when the figures were taken. */
#pragma once

#include <jansson.h>

/* An object with "date", "machine" and "versions". Call it before keeping to one core. */
json_t *setting_describe(void);
