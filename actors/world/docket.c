#include "actors/world/docket.h"

#include <string.h>

enum {
    RECENT_CHANGES_MAX = 1024, /* A gateway that has missed more is sent the whole list. */
};

struct docket {
    almanac_t *almanac;
    /* In both trees, each record is its own key. */
    GTree *by_target;
    GTree *by_end; /* Those that are not permanent. */
    GQueue recent; /* The last changes, oldest first. */
};

static int compare_targets(const void *left_record, const void *right_record,
                           G_GNUC_UNUSED void *context)
{
    const Warren__Sanction *left = left_record;
    const Warren__Sanction *right = right_record;
    int order = strcmp(left->target, right->target);
    return order != 0 ? order : (left->kind > right->kind) - (left->kind < right->kind);
}

static int compare_ends(const void *left, const void *right)
{
    int64_t first = ((const Warren__Sanction *)left)->ends_at_ms;
    int64_t second = ((const Warren__Sanction *)right)->ends_at_ms;
    return first != second ? (first > second) - (first < second)
                           : compare_targets(left, right, NULL);
}

static void apply(docket_t *docket, const Warren__Sanction *change)
{
    const Warren__Sanction *old = g_tree_lookup(docket->by_target, change);
    if (old != NULL) {
        g_tree_remove(docket->by_end, old);
        g_tree_remove(docket->by_target, old);
    }
    if (change->is_lifted) {
        return;
    }
    Warren__Sanction *kept = record_copy(&change->base);
    g_tree_insert(docket->by_target, kept, kept);
    if (kept->has_ends_at_ms) {
        g_tree_insert(docket->by_end, kept, kept);
    }
}

docket_t *docket_load(const Warren__Rows *rows, almanac_t *almanac)
{
    docket_t *docket = g_new(docket_t, 1);
    *docket = (docket_t){.almanac = almanac,
                         .by_target = g_tree_new_full(compare_targets, NULL, NULL, record_free),
                         .by_end = g_tree_new(compare_ends)};
    for (size_t i = 0; i < rows->n_sanctions; i++) {
        apply(docket, rows->sanctions[i]);
    }
    return docket;
}

void docket_free(docket_t *docket)
{
    g_queue_clear_full(&docket->recent, record_free);
    g_tree_unref(docket->by_end);
    g_tree_unref(docket->by_target);
    g_free(docket);
}

/* `model` may be the very record that it replaces. */
static void commit(docket_t *docket, const Warren__Sanction *model, step_t *step)
{
    Warren__Sanction *change = record_copy(&model->base);
    apply(docket, change);
    g_queue_push_tail(&docket->recent, change);
    if (docket->recent.length > RECENT_CHANGES_MAX) {
        record_free(g_queue_pop_head(&docket->recent));
    }
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.sanctions = &change;
    rows.n_sanctions = 1;
    step_write(step, &rows);
    almanac_count_sanction_change(docket->almanac, step);
}

Warren__Code docket_change(docket_t *docket, const Warren__Sanction *change, const char **refusal,
                           step_t *step)
{
    const Warren__Sanction *old = g_tree_lookup(docket->by_target, change);
    if (old == NULL && change->is_lifted) {
        *refusal = arena_printf(step->scratch, "There is no %s of %s.",
                                change->kind == WARREN__SANCTION__KIND__BAN ? "ban" : "mute",
                                change->target);
        return WARREN__CODE__NOT_FOUND;
    }
    if (old != NULL && old->rank > change->rank) {
        *refusal = "Somebody above you gave the one in force, so you cannot lift or replace it.";
        return WARREN__CODE__NOT_ALLOWED;
    }
    if (old == NULL && g_tree_nnodes(docket->by_target) >= DOCKET_SANCTIONS_MAX) {
        *refusal = arena_printf(step->scratch, "The world keeps at most %d mutes and bans.",
                                DOCKET_SANCTIONS_MAX);
        return WARREN__CODE__FULL;
    }
    commit(docket, change, step);
    return WARREN__CODE__OK;
}

static const Warren__Sanction *next_to_end(const docket_t *docket)
{
    GTreeNode *first = g_tree_node_first(docket->by_end);
    return first != NULL ? g_tree_node_value(first) : NULL;
}

int64_t docket_deadline_ms(const docket_t *docket)
{
    const Warren__Sanction *next = next_to_end(docket);
    return next != NULL ? next->ends_at_ms : STEP_NEVER;
}

void docket_expire(docket_t *docket, step_t *step)
{
    while (docket_deadline_ms(docket) <= step->now_ms) {
        Warren__Sanction lifted = *next_to_end(docket);
        RECORD_SET(&lifted, is_lifted, true);
        commit(docket, &lifted, step);
    }
}

uint64_t docket_version(const docket_t *docket)
{
    return almanac_sanction_changes(docket->almanac) + 1;
}

static Warren__Sanction **list_all(const docket_t *docket, size_t *count, step_t *step)
{
    Warren__Sanction **all = step_list(step, (size_t)g_tree_nnodes(docket->by_target));
    for (GTreeNode *node = g_tree_node_first(docket->by_target); node != NULL;
         node = g_tree_node_next(node)) {
        all[(*count)++] = g_tree_node_value(node);
    }
    return all;
}

Warren__SanctionBulletin *docket_bulletin(const docket_t *docket, uint64_t since, step_t *step)
{
    Warren__SanctionBulletin *bulletin = step_new(step, &warren__sanction_bulletin__descriptor);
    bulletin->since = since;
    bulletin->version = docket_version(docket);
    if (since == 0 || since > bulletin->version ||
        bulletin->version - since > docket->recent.length) {
        RECORD_SET(bulletin, is_whole, true);
        bulletin->changes = list_all(docket, &bulletin->n_changes, step);
        return bulletin;
    }
    bulletin->n_changes = bulletin->version - since;
    bulletin->changes = step_list(step, bulletin->n_changes);
    const GList *link = docket->recent.tail;
    for (size_t i = bulletin->n_changes; i > 0; i--, link = link->prev) {
        bulletin->changes[i - 1] = link->data;
    }
    return bulletin;
}

Warren__SanctionList *docket_list(const docket_t *docket, Warren__Sanction__Kind kind, step_t *step)
{
    Warren__SanctionList *list = step_new(step, &warren__sanction_list__descriptor);
    size_t count = 0;
    list->sanctions = list_all(docket, &count, step);
    for (size_t i = 0; i < count; i++) {
        if (list->sanctions[i]->kind == kind) {
            list->sanctions[list->n_sanctions++] = list->sanctions[i];
        }
    }
    list->count = (uint32_t)list->n_sanctions;
    return list;
}
