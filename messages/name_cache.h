/* Remembers a pointer for each of some addresses, for look-ups that every envelope needs. Unlike a
 * GHashTable it finds one in a single cache line. It may forget any, and never has a long one.
 *
 * Zeroed, it is empty. */
#pragma once

#include <stddef.h>

typedef struct name_slot name_slot_t;

typedef struct {
    name_slot_t *slots;
    size_t capacity;
    size_t count;
} name_cache_t;

/* `name` need not end in a NUL. NULL if it is not remembered. */
void *name_cache_find(const name_cache_t *cache, const char *name, size_t length);

/* With a NULL `value`, the name is forgotten. */
void name_cache_set(name_cache_t *cache, const char *name, const void *value);

/* Forgets all, and frees its memory. */
void name_cache_clear(name_cache_t *cache);
