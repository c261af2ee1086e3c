/* A store's side of a backup: it answers the steps in backup.proto, and has at most one snapshot.
 * It belongs to the write queue. */
#pragma once

#include "messages/backup.pb-c.h"
#include "storage/store.h"

enum {
    SNAPSHOT_HOLD_MS = 500,   /* Then a hold lapses. */
    SNAPSHOT_IDLE_MS = 30000, /* Then a copy that nobody has asked for is dropped. */
};

typedef struct snapshot_keeper snapshot_keeper_t;

/* Borrows `store`. */
snapshot_keeper_t *snapshot_keeper_new(const store_t *store, uint32_t shard);
void snapshot_keeper_free(snapshot_keeper_t *keeper);

/* `failing` is why commits fail, or NULL. The answer lasts until the next call, or until `arena`
 * is reset. */
Warren__BackupPart *snapshot_keeper_answer(snapshot_keeper_t *keeper,
                                           const Warren__BackupRequest *request,
                                           const char *failing, arena_t *arena, int64_t now_ms);

/* Ends what has timed out, and copies one slice. Returns when it next needs a turn. */
int64_t snapshot_keeper_turn(snapshot_keeper_t *keeper, int64_t now_ms);

/* Nothing may be committed while this is true. */
bool snapshot_keeper_is_holding(const snapshot_keeper_t *keeper);

/* Drops any snapshot, and gives `cause` to whoever asks for it. */
void snapshot_keeper_abandon(snapshot_keeper_t *keeper, const char *cause);
