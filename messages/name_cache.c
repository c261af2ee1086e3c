#include "messages/name_cache.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    SLOT_BYTES = 64,
    NAME_BYTES_MAX = SLOT_BYTES - sizeof(void *) - 1,
    CAPACITY_MIN = 16,
    CAPACITY_MAX = 8192, /* When that is half full, it starts afresh. */
    HALF_WORD_BITS = 32,
    WORD_BYTES = sizeof(uint64_t),
};

/* Multiplying by this scatters the bits of a number upward. */
#define SCATTER UINT64_C(0x9e3779b97f4a7c15)

struct name_slot {
    const void *value;
    uint8_t length; /* 0 if the slot is free. */
    char name[NAME_BYTES_MAX];
};

static inline uint64_t word_at(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof(word));
    return word;
}

static inline uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * SCATTER;
    return hash ^ hash >> HALF_WORD_BITS;
}

/* A name of a word or more is read as its first word, its last, and whole words between them. */
static inline uint64_t hash_name(const char *name, size_t length)
{
    uint64_t hash = 0;
    if (G_UNLIKELY(length < WORD_BYTES)) {
        for (size_t i = 0; i < length; i++) {
            hash = mix(hash, (uint8_t)name[i]);
        }
        return hash;
    }
    hash = mix(length, word_at(name));
    for (size_t i = WORD_BYTES; i + WORD_BYTES < length; i += WORD_BYTES) {
        hash = mix(hash, word_at(name + i));
    }
    return mix(mix(hash, word_at(name + length - WORD_BYTES)), 0);
}

static inline bool are_same(const char *left, const char *right, size_t length)
{
    if (G_UNLIKELY(length < WORD_BYTES || length > 2 * WORD_BYTES)) {
        return memcmp(left, right, length) == 0;
    }
    size_t last = length - WORD_BYTES;
    return word_at(left) == word_at(right) && word_at(left + last) == word_at(right + last);
}

/* The name's slot, or else the free one where it belongs. */
static inline name_slot_t *slot_for(const name_cache_t *cache, const char *name, size_t length)
{
    for (size_t index = hash_name(name, length);; index++) {
        name_slot_t *slot = &cache->slots[index & (cache->capacity - 1)];
        if (slot->length == 0 || (slot->length == length && are_same(slot->name, name, length))) {
            return slot;
        }
    }
}

void *name_cache_find(const name_cache_t *cache, const char *name, size_t length)
{
    return cache->count > 0 ? (void *)slot_for(cache, name, length)->value : NULL;
}

static void make_room(name_cache_t *cache)
{
    name_cache_t old = *cache;
    size_t capacity = CLAMP(2 * old.capacity, CAPACITY_MIN, CAPACITY_MAX);
    *cache = (name_cache_t){.slots = g_aligned_alloc0(capacity, sizeof(name_slot_t), SLOT_BYTES),
                            .capacity = capacity};
    for (size_t i = 0; old.capacity < capacity && i < old.capacity; i++) {
        if (old.slots[i].value != NULL) {
            *slot_for(cache, old.slots[i].name, old.slots[i].length) = old.slots[i];
            cache->count++;
        }
    }
    name_cache_clear(&old);
}

void name_cache_set(name_cache_t *cache, const char *name, const void *value)
{
    size_t length = strlen(name);
    if (length == 0 || length > NAME_BYTES_MAX ||
        (value == NULL && name_cache_find(cache, name, length) == NULL)) {
        return;
    }
    if (cache->count >= cache->capacity / 2) {
        make_room(cache);
    }
    name_slot_t *slot = slot_for(cache, name, length);
    cache->count += slot->length == 0;
    slot->value = value;
    slot->length = (uint8_t)length;
    memcpy(slot->name, name, slot->length);
}

void name_cache_clear(name_cache_t *cache)
{
    g_aligned_free(cache->slots);
    *cache = (name_cache_t){0};
}
