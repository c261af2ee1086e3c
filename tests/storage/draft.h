/* Builds what a worker would write. Each call packs one more Rows onto the end of `rows`. */
#pragma once

#include "storage/store.h"

#define TEST_CLUSTER "c0ffee"

/* Shard `shard` of two, in `folder`. */
store_t *open_test_store(const char *folder, uint32_t shard);

/* A letter for each shard: `a` for active, `d` for drained and `-` for no member. It lasts until
 * the next call. */
const Warren__Roster *draft_roster(const char *states, uint64_t version);

/* A player if `id` starts with "@", and otherwise an item. */
typedef struct {
    const char *id;
    const char *template_id;
    const char *holder;
    uint32_t quantity; /* 1 if left out. */
} thing_t;

Warren__Entity *draft_entity_of(arena_t *arena, thing_t thing);
void draft_entity(GByteArray *rows, Warren__Entity *entity);
void draft_thing(GByteArray *rows, thing_t thing);
void draft_removal(GByteArray *rows, const char *id);
void draft_account(GByteArray *rows, const char *key);
void draft_channel(GByteArray *rows, const char *peer, uint64_t sent, uint64_t acknowledged,
                   uint64_t received);

/* `moved_to` is STAYS for an actor that lives here. */
enum {
    STAYS = -1
};
void draft_residence(GByteArray *rows, uint64_t generation, int moved_to, bool is_confirmed);
void draft_purge(GByteArray *rows);

/* What the new shard writes: the actor as `store` loads it, with a purge and a new residence. */
void draft_moving_in(GByteArray *rows, store_t *store, const char *actor);

/* An actor's own record. */
void draft_state(GByteArray *rows, const ProtobufCMessage *state);

/* A room's state, with one tally. */
void draft_tally(GByteArray *rows, const char *template_id, uint64_t created, uint64_t destroyed);

void draft_letter(GByteArray *rows, const char *peer, uint64_t number,
                  const Warren__Letter *letter);

/* An Arrival of the things, whose list ends with a NULL id. */
void draft_mail(GByteArray *rows, const char *peer, uint64_t number, const thing_t *things);

/* Borrows both arguments. */
Warren__ActorWrite draft_write(const char *actor, const GByteArray *rows);

/* Commits the rows, which must succeed, and empties them. */
void draft_commit(GByteArray *rows, store_t *store, const char *actor);

/* Runs SQL on a connection of its own, as an operator would. Gives a line per row, with "|"
 * between columns. The caller owns it. */
char *operator_query(const char *path, const char *sql);
void operator_execute(const char *path, const char *sql);

#define assert_query(path, sql, expected)                     \
    do {                                                      \
        g_autofree char *result_ = operator_query(path, sql); \
        cr_assert_str_eq(result_, expected);                  \
    } while (0)

/* The name and checksum of each file in the folder. A -shm file holds no data, so only its name
 * counts. The caller owns it. */
char *folder_fingerprint(const char *folder);
