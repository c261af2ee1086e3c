/* Looks into the letters that a shard has sent, and has not yet seen acknowledged. */
#pragma once

#include "storage/database.h"

/* Sets `*is_carried` to whether the entity travels in one of them. */
bool mail_reader_find(sqlite3 *db, const char *entity, bool *is_carried, GError **error);
