/* Reads the stored alarms of the actors that live here. For storage/ only. */
#pragma once

#include "storage/database.h"
#include "storage/store.h"

typedef struct alarm_reader alarm_reader_t;

/* Borrows `db`, which must outlive the reader. */
alarm_reader_t *alarm_reader_new(sqlite3 *db, GError **error);
void alarm_reader_free(alarm_reader_t *reader);

/* As store_alarms and store_alarm_of. */
GArray *alarm_reader_list(alarm_reader_t *reader, stored_alarm_t after, size_t count_max,
                          arena_t *arena, GError **error);
bool alarm_reader_find(alarm_reader_t *reader, const char *actor, int64_t *at_ms, GError **error);
