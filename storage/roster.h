/* The `roster` table. For storage/ only. */
#pragma once

#include "messages/arena.h"
#include "messages/cluster.pb-c.h"
#include "storage/database.h"

/* In `arena`, sorted by shard. */
Warren__Roster *roster_read(sqlite3 *db, arena_t *arena, GError **error);

/* The caller runs the transaction. */
bool roster_replace(sqlite3 *db, const Warren__Roster *roster, GError **error);
