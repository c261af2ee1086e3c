/* The operator's last few orders, as a record keeps them, so that a repeat is not obeyed again. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool orders_has(const uint64_t *orders, size_t count, uint64_t order);

/* Takes a record's repeated field. It forgets the oldest to make room. */
void orders_add(uint64_t **orders, size_t *count, uint64_t order);
