/* The operator's last few orders, as a record keeps them, so that a repeat is not obeyed again. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An order's number comes of a desk's ticket: the desk in the top bits, and below them its clock.
 */
enum {
    ORDERS_DESK_SHIFT = 56,
    ORDERS_CLOCK_SHIFT = 12,
};
#define ORDERS_CLOCK_MASK ((UINT64_C(1) << ORDERS_DESK_SHIFT) - (UINT64_C(1) << ORDERS_CLOCK_SHIFT))

bool orders_has(const uint64_t *orders, size_t count, uint64_t order);

/* Takes a record's repeated field. It forgets those that no desk can still be repeating. */
void orders_add(uint64_t **orders, size_t *count, uint64_t order);
