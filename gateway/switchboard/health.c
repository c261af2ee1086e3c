#include "gateway/switchboard/internal.h"
#include "messages/stats.h"

#include <string.h>

/* Counted in checks, not time, so that a gateway that was paused does not blame the shards. */
enum {
    UNANSWERED_CHECKS_MAX = 5
};

typedef struct {
    unsigned unanswered;
    bool is_failing;
} health_t;

GHashTable *health_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static health_t *health_of(switchboard_t *board, const char *store)
{
    health_t *health = g_hash_table_lookup(board->shard_health, store);
    if (health == NULL) {
        health = g_new0(health_t, 1);
        g_hash_table_insert(board->shard_health, g_strdup(store), health);
    }
    return health;
}

/* The text is public, so it names no path. The log and `stats` have the cause. */
static char *find_trouble(switchboard_t *board)
{
    uint32_t down = 0;
    if (directory_find_down_shard(board->directory, &down)) {
        return g_strdup_printf("shard %u is down", down);
    }
    g_autoptr(GPtrArray) stores = directory_mailboxes(board->directory, MAILBOXES_STORES);
    for (guint i = 0; i < stores->len; i++) {
        const health_t *health = health_of(board, stores->pdata[i]);
        const char *shard = strchr(stores->pdata[i], ':') + 1;
        if (health->unanswered > UNANSWERED_CHECKS_MAX) {
            return g_strdup_printf("shard %s does not answer", shard);
        }
        if (health->is_failing) {
            return g_strdup_printf("shard %s cannot write to its disk", shard);
        }
    }
    return stores->len == 0 ? g_strdup("no shard is running") : NULL;
}

static void update_trouble(switchboard_t *board)
{
    g_free(board->trouble);
    board->trouble = find_trouble(board);
}

static void tell_sessions(switchboard_t *board, const bool has_changed[SHARDS_MAX])
{
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, board->sessions);
    for (session_t *session; g_hash_table_iter_next(&sessions, NULL, (void **)&session);) {
        uint32_t shard = 0;
        if (session->line.room != NULL && !session->is_ending &&
            directory_shard_of(board->directory, session->line.room, &shard) &&
            has_changed[shard % SHARDS_MAX]) {
            line_on_shard_change(session);
            session_wake_soon(session);
        }
    }
}

void health_follow_directory(switchboard_t *board)
{
    uint64_t version = directory_version(board->directory);
    if (version == board->directory_version) {
        return;
    }
    board->directory_version = version;
    bool has_changed[SHARDS_MAX];
    bool has_any_changed = false;
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        uint64_t life = directory_shard_life(board->directory, shard);
        has_changed[shard] = life != board->shard_lives[shard];
        has_any_changed |= has_changed[shard];
        board->shard_lives[shard] = life;
    }
    if (has_any_changed) {
        tell_sessions(board, has_changed);
    }
    update_trouble(board);
}

void health_check(switchboard_t *board)
{
    Warren__AdminRequest request = STATS_REQUEST;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = &request;
    g_autoptr(GPtrArray) stores = directory_mailboxes(board->directory, MAILBOXES_STORES);
    for (guint i = 0; i < stores->len; i++) {
        health_of(board, stores->pdata[i])->unanswered++;
        board_send(board, stores->pdata[i], &envelope);
    }
    update_trouble(board);
}

void health_on_report(switchboard_t *board, const char *store, const Warren__AdminReply *reply)
{
    if (reply->body_case == WARREN__ADMIN_REPLY__BODY_STATS && reply->stats->n_stores == 1) {
        *health_of(board, store) =
            (health_t){.is_failing = reply->stats->stores[0]->failing != NULL};
        update_trouble(board);
    }
}

const char *switchboard_trouble(const switchboard_t *board)
{
    return board->trouble;
}
