/* A gateway's copy of the world's mutes and bans. A search takes one step for the account, and one
 * for each size of network that is in use. */
#pragma once

#include "messages/moderation.pb-c.h"

#include <stdbool.h>

typedef struct blocklist blocklist_t;

blocklist_t *blocklist_new(void);
void blocklist_free(blocklist_t *list);

/* 0 until it has had a bulletin. */
uint64_t blocklist_version(const blocklist_t *list);

/* False, with nothing changed, unless the bulletin starts from the list's version. */
bool blocklist_apply(blocklist_t *list, const Warren__SanctionBulletin *bulletin);

typedef struct {
    const char *player; /* A character's id, or NULL. */
    const char *peer;
    Warren__Staff__Rank role;
} suspect_t;

/* Of those in force against the suspect, the one that ends last; or NULL. It lasts until the next
 * bulletin. */
const Warren__Sanction *blocklist_find(const blocklist_t *list, Warren__Sanction__Kind kind,
                                       const suspect_t *suspect, int64_t now_ms);
