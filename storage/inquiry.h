/* A store's answers to what it is asked on the bus. A failure is logged in the name of `mailbox`,
 * and is part of the answer. What the answers point to is in `arena`. For storage/ only. */
#pragma once

#include "storage/store.h"

/* Borrows `actor`. */
Warren__Loaded inquiry_load(store_t *store, const char *mailbox, char *actor, arena_t *arena);

Warren__Found inquiry_find(store_t *store, const char *mailbox, const Warren__Find *find,
                           arena_t *arena);

/* As store_history. */
Warren__LedgerExtracts *inquiry_history(store_t *store, const char *mailbox, const char *item,
                                        uint32_t newest, arena_t *arena);
