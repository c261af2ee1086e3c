/* The writes to one file since it was last synced, which a power cut may lose. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct unsynced unsynced_t;

unsynced_t *unsynced_new(const char *path);
void unsynced_free(unsynced_t *writes);

/* Call it before the write is made. `bytes` is NULL for a truncation to `offset`. */
void unsynced_note(unsynced_t *writes, int64_t offset, const void *bytes, size_t size);

/* Leaves the file, which is closed, with only some of them. Returns how many were lost. */
size_t unsynced_lose_some(unsynced_t *writes, GRand *random);
