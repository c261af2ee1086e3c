/* Reads all of an actor's rows, and trusts none of them. For storage/ only. */
#pragma once

#include "messages/arena.h"
#include "messages/cluster.pb-c.h"
#include "messages/stored.pb-c.h"
#include "storage/database.h"

typedef struct row_reader row_reader_t;

/* Borrows `db`, which must outlive the reader. */
row_reader_t *row_reader_new(sqlite3 *db, GError **error);
void row_reader_free(row_reader_t *reader);

/* The rows, in `arena` and in the order of their keys, or NULL if any cannot be read. A room's
 * state is known to unpack as a RoomState, the world's as a WorldState, and each letter as a
 * Letter. */
Warren__Rows *row_reader_load(row_reader_t *reader, const char *actor, arena_t *arena,
                              GError **error);

/* As store_holdings. */
Warren__Placements *row_reader_holdings(sqlite3 *db, arena_t *arena, GError **error);
