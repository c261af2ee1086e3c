/* Finds ids that are in more than one place.
 *
 * It merges the shards' indexes of ids, which are sorted already, so only what is in flight has
 * to be in memory. */
#pragma once

#include "storage/audit_books.h"

#include <stdbool.h>

typedef struct audit_copies audit_copies_t;

/* Problems go to `report`, and copies are struck out of `books`. */
audit_copies_t *audit_copies_new(audit_report_t *report, audit_books_t *books);
void audit_copies_free(audit_copies_t *copies);

/* `letter` says where the entity is. */
void audit_copies_add_in_flight(audit_copies_t *copies, const char *letter,
                                const Warren__Entity *entity);

/* `shards` holds audit_shard_t, whose rows are all readable and in the books. */
bool audit_copies_find(audit_copies_t *copies, const GPtrArray *shards, GError **error);
