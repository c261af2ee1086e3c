/* Amounts of money, in words. */
#pragma once

#include <stdint.h>

/* With the name "a gold coin", this gives "1 gold coin" or "30 gold coins". A name that has no
 * "a" or "an", such as "gold", stays as it is. The caller owns the result. */
char *amount_in_words(uint64_t amount, const char *name);
