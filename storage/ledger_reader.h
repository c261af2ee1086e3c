/* Reads the `ledger` view, into an arena. For storage/ only.
 *
 * A damaged value is read as something harmless, so that history never keeps a room from moving. */
#pragma once

#include "messages/admin.pb-c.h"
#include "messages/arena.h"
#include "messages/stored.pb-c.h"
#include "storage/database.h"

/* Puts all of a room's entries in `rows`, earliest first. */
bool ledger_read_room(sqlite3 *db, const char *actor, arena_t *arena, Warren__Rows *rows,
                      GError **error);

/* As store_ledger_sizes. */
Warren__Loads *ledger_read_sizes(sqlite3 *db, arena_t *arena, GError **error);

/* As store_history. */
Warren__LedgerExtract *ledger_read_item(sqlite3 *db, const char *item, uint32_t newest,
                                        arena_t *arena, GError **error);
