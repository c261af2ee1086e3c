/* The client's side of the steps in backup.proto. */
#pragma once

#include "messages/admin.pb-c.h"
#include "messages/arena.h"

#include <stdbool.h>

typedef struct {
    /* Sends a request to a desk, and returns its reply in `arena`. A refusal is an error. */
    const Warren__AdminReply *(*call)(void *context, Warren__AdminRequest *request, arena_t *arena,
                                      GError **error);
    void *context;
    uint64_t backup; /* Chosen at random. */
} backup_source_t;

/* Makes a cut, and saves its files in `folder` as an unstarted backup. They are synced. */
bool backup_fetch(const backup_source_t *source, const char *folder, GError **error);

/* Lets the shards drop their copies, after a fetch that worked or failed. Any that do not hear of
 * it drop theirs after a while. */
void backup_end(const backup_source_t *source);
