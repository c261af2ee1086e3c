/* The tables of a shard's file, as the list of migrations that builds them. */
#pragma once

#include "storage/database.h"

enum {
    SCHEMA_APPLICATION_ID = 0x5752454e /* "WREN" */
};

/* `migrations[n]` is the SQL that takes a file from version n to version n + 1. */
typedef struct {
    const char *const *migrations;
    uint32_t version;
} schema_t;

extern const schema_t SCHEMA_CURRENT;

/* Runs the migrations that the file lacks, each in a transaction of its own. */
bool schema_migrate(const schema_t *schema, sqlite3 *db, GError **error);
