#include "storage/audit_owners.h"

#include <inttypes.h>

typedef struct {
    uint64_t generation; /* The highest at which any shard has, or had, the actor. */
    const audit_shard_t *owner;
} history_t;

struct audit_owners {
    audit_report_t *report;
    GHashTable *histories; /* By address. */
};

audit_owners_t *audit_owners_new(audit_report_t *report)
{
    audit_owners_t *owners = g_new(audit_owners_t, 1);
    owners->report = report;
    owners->histories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return owners;
}

void audit_owners_free(audit_owners_t *owners)
{
    g_hash_table_unref(owners->histories);
    g_free(owners);
}

static history_t *history_of(audit_owners_t *owners, const char *actor)
{
    history_t *history = g_hash_table_lookup(owners->histories, actor);
    if (history == NULL) {
        history = g_new0(history_t, 1);
        g_hash_table_insert(owners->histories, g_strdup(actor), history);
    }
    return history;
}

void audit_owners_note(audit_owners_t *owners, const char *actor,
                       const Warren__Residence *residence)
{
    if (residence != NULL) {
        history_t *history = history_of(owners, actor);
        /* A departure carries the generation that the next shard will have. */
        uint64_t held = residence->generation - (residence->has_moved_to ? 1 : 0);
        history->generation = MAX(history->generation, held);
    }
}

static void check_confirmed_departure(audit_owners_t *owners, uint32_t shard, const char *actor,
                                      const Warren__Rows *rows)
{
    const Warren__Residence *residence = rows->residence;
    if (history_of(owners, actor)->generation < residence->generation) {
        audit_report_problem(owners->report,
                             "lost: %s moved from shard %u to shard %u (generation %" PRIu64
                             "), and no shard has it",
                             actor, shard, residence->moved_to, residence->generation);
    }
    if (rows->has_state || rows->n_entities + rows->n_accounts + rows->n_listings +
                                   rows->n_sanctions + rows->n_admin_log + rows->n_channels +
                                   rows->n_mail + rows->n_entries >
                               0) {
        audit_report_problem(owners->report, "%s has left shard %u for good, but has rows there",
                             actor, shard);
    }
}

bool audit_owners_judge(audit_owners_t *owners, const audit_shard_t *shard, const char *actor,
                        const Warren__Rows *rows)
{
    uint32_t number = shard->file.identity.shard;
    const Warren__Residence *residence = rows->residence;
    history_t *history = history_of(owners, actor);
    bool has_left = residence != NULL && residence->has_moved_to;
    if (has_left && residence->is_confirmed) {
        check_confirmed_departure(owners, number, actor, rows);
    }
    if (has_left && (residence->is_confirmed || history->generation >= residence->generation)) {
        g_hash_table_add(shard->superseded, g_strdup(actor));
        return false;
    }
    if (history->owner != NULL) {
        audit_report_problem(owners->report, "duplicated: %s is in shard %u and in shard %u", actor,
                             history->owner->file.identity.shard, number);
    } else {
        history->owner = shard;
    }
    return true;
}
