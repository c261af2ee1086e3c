#include "gateway/switchboard/internal.h"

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

static void update_trouble(switchboard_t *board)
{
    g_clear_pointer(&board->trouble, g_free);
    g_autoptr(GPtrArray) stores = directory_mailboxes(board->directory, MAILBOXES_STORES);
    for (guint shard = 0; shard < stores->len && board->trouble == NULL; shard++) {
        const health_t *health = health_of(board, stores->pdata[shard]);
        if (health->unanswered > UNANSWERED_CHECKS_MAX) {
            board->trouble = g_strdup_printf("shard %u does not answer", shard);
        } else if (health->is_failing) {
            /* The cause may name a path, and this text is public. The log and `stats` have it. */
            board->trouble = g_strdup_printf("shard %u cannot write to its disk", shard);
        }
    }
}

void health_check(switchboard_t *board)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATS;
    request.stats = &nothing;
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
