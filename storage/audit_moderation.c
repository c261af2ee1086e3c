#include "storage/audit_moderation.h"

#include "messages/address.h"
#include "messages/sanction.h"

#include <string.h>

struct audit_moderation {
    audit_report_t *report;
    GHashTable *accounts;  /* Their keys. */
    GPtrArray *sanctioned; /* The keys that mutes and bans name. */
};

audit_moderation_t *audit_moderation_new(audit_report_t *report)
{
    audit_moderation_t *moderation = g_new(audit_moderation_t, 1);
    *moderation = (audit_moderation_t){
        .report = report,
        .accounts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .sanctioned = g_ptr_array_new_with_free_func(g_free),
    };
    return moderation;
}

void audit_moderation_free(audit_moderation_t *moderation)
{
    g_hash_table_unref(moderation->accounts);
    g_ptr_array_unref(moderation->sanctioned);
    g_free(moderation);
}

static void add_sanction(audit_moderation_t *moderation, const Warren__Sanction *sanction)
{
    g_autofree char *proper = sanction_target_of(sanction->target, NULL);
    if (g_strcmp0(proper, sanction->target) != 0) {
        audit_report_problem(moderation->report, "a mute or ban of %s can match nobody",
                             sanction->target);
    } else if (!sanction_names_network(sanction->target)) {
        g_ptr_array_add(moderation->sanctioned, g_strdup(player_name_in(sanction->target)));
    }
}

void audit_moderation_add(audit_moderation_t *moderation, const char *actor,
                          const Warren__Rows *rows)
{
    for (size_t i = 0; i < rows->n_accounts; i++) {
        const Warren__Account *account = rows->accounts[i];
        g_hash_table_add(moderation->accounts, g_strdup(account->key));
        if ((unsigned)account->state->role > WARREN__STAFF__RANK__ADMIN) {
            audit_report_problem(moderation->report, "account %s has a role that cannot be given",
                                 account->key);
        }
    }
    if (rows->n_sanctions + rows->n_admin_log > 0 && strcmp(actor, ADDRESS_WORLD) != 0) {
        audit_report_problem(moderation->report,
                             "%s has mutes, bans or log entries, which belong in " ADDRESS_WORLD,
                             actor);
    }
    for (size_t i = 0; i < rows->n_sanctions; i++) {
        add_sanction(moderation, rows->sanctions[i]);
    }
}

void audit_moderation_check(const audit_moderation_t *moderation)
{
    for (guint i = 0; i < moderation->sanctioned->len; i++) {
        const char *key = moderation->sanctioned->pdata[i];
        if (!g_hash_table_contains(moderation->accounts, key)) {
            audit_report_problem(moderation->report, "%s is muted or banned, but has no account",
                                 key);
        }
    }
}
