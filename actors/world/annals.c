#include "actors/world/annals.h"

#include "messages/address.h"
#include "messages/duration.h"

#include <string.h>

#define KEPT_MS ((int64_t)ANNALS_KEPT_DAYS * 24 * 60 * 60 * MS_PER_SECOND)

struct annals {
    GTree *entries; /* Oldest first. Each is its own key. */
    /* Each entry is in one of these too, in the same order. */
    GTree *refusals;
    GTree *deeds;
};

static int compare_ages(const void *left_record, const void *right_record,
                        G_GNUC_UNUSED void *context)
{
    const Warren__AdminLogEntry *left = left_record;
    const Warren__AdminLogEntry *right = right_record;
    if (left->given_at_ms != right->given_at_ms) {
        return left->given_at_ms < right->given_at_ms ? -1 : 1;
    }
    return (left->key > right->key) - (left->key < right->key);
}

/* A command that ended as `unavailable`, or has no outcome, may have been done. */
static GTree *class_of(const annals_t *annals, const Warren__AdminLogEntry *entry)
{
    bool is_refusal = entry->has_outcome && entry->outcome != WARREN__CODE__OK &&
                      entry->outcome != WARREN__CODE__UNAVAILABLE;
    return is_refusal ? annals->refusals : annals->deeds;
}

static void discard(annals_t *annals, const Warren__AdminLogEntry *entry)
{
    g_tree_remove(class_of(annals, entry), entry);
    g_tree_remove(annals->entries, entry);
}

static Warren__AdminLogEntry *keep(annals_t *annals, const Warren__AdminLogEntry *model)
{
    const Warren__AdminLogEntry *known = g_tree_lookup(annals->entries, model);
    if (known != NULL) {
        discard(annals, known);
    }
    Warren__AdminLogEntry *entry = record_copy(&model->base);
    g_tree_insert(annals->entries, entry, entry);
    g_tree_insert(class_of(annals, entry), entry, entry);
    return entry;
}

annals_t *annals_load(const Warren__Rows *rows)
{
    annals_t *annals = g_new(annals_t, 1);
    annals->entries = g_tree_new_full(compare_ages, NULL, NULL, record_free);
    annals->refusals = g_tree_new_with_data(compare_ages, NULL);
    annals->deeds = g_tree_new_with_data(compare_ages, NULL);
    for (size_t i = 0; i < rows->n_admin_log; i++) {
        keep(annals, rows->admin_log[i]);
    }
    return annals;
}

void annals_free(annals_t *annals)
{
    g_tree_unref(annals->deeds);
    g_tree_unref(annals->refusals);
    g_tree_unref(annals->entries);
    g_free(annals);
}

static void write_row(Warren__AdminLogEntry *entry, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.admin_log = &entry;
    rows.n_admin_log = 1;
    step_write(step, &rows);
    step->is_durable = true;
}

void annals_enter(annals_t *annals, const Warren__AdminLogEntry *entry, step_t *step)
{
    const Warren__AdminLogEntry *known = g_tree_lookup(annals->entries, entry);
    if (known == NULL || (entry->has_outcome && !known->has_outcome)) {
        write_row(keep(annals, entry), step);
        annals_prune(annals, step);
    }
}

static Warren__AdminLogEntry *oldest(GTree *entries)
{
    GTreeNode *first = g_tree_node_first(entries);
    return first != NULL ? g_tree_node_value(first) : NULL;
}

int64_t annals_deadline_ms(const annals_t *annals)
{
    const Warren__AdminLogEntry *entry = oldest(annals->entries);
    return entry != NULL ? MIN(entry->given_at_ms, DURATION_NEVER_MS) + KEPT_MS : STEP_NEVER;
}

static void forget_oldest(annals_t *annals, GTree *among, step_t *step)
{
    Warren__AdminLogEntry *entry = oldest(among);
    RECORD_SET(entry, is_forgotten, true);
    write_row(entry, step);
    discard(annals, entry);
}

void annals_prune(annals_t *annals, step_t *step)
{
    while (annals_deadline_ms(annals) <= step->now_ms) {
        forget_oldest(annals, annals->entries, step);
    }
    while (g_tree_nnodes(annals->refusals) > ANNALS_REFUSALS_MAX) {
        forget_oldest(annals, annals->refusals, step);
    }
    while (g_tree_nnodes(annals->deeds) > ANNALS_ENTRIES_MAX) {
        forget_oldest(annals, annals->deeds, step);
    }
}

static bool is_same(const char *text, const char *wanted)
{
    return text != NULL && g_ascii_strcasecmp(text, wanted) == 0;
}

/* A player's id counts as the name. */
static bool has_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    while (text != NULL && *text != '\0') {
        text = player_name_in(text);
        size_t own = strcspn(text, " ");
        if (own == length && g_ascii_strncasecmp(text, word, length) == 0) {
            return true;
        }
        text += own + strspn(text + own, " ");
    }
    return false;
}

static bool matches(const Warren__AdminLogEntry *entry, const Warren__AdminLogQuery *query)
{
    return (query->by == NULL || is_same(entry->who, query->by) ||
            is_same(entry->tool, query->by)) &&
           (query->about == NULL || has_word(entry->command, player_name_in(query->about))) &&
           (!query->refused || entry->outcome != WARREN__CODE__OK);
}

void annals_report(const annals_t *annals, const char *desk, const Warren__AdminRequest *request,
                   step_t *step)
{
    const Warren__AdminLogQuery *query = request->log;
    g_autoptr(GError) error = NULL;
    int64_t age_max_ms = DURATION_NEVER_MS;
    if (query->since != NULL && !duration_parse(query->since, &age_max_ms, &error)) {
        step_report_text(step, desk, request->id, WARREN__CODE__BAD_REQUEST, error->message);
        return;
    }
    Warren__AdminLogEntry **found = step_list(step, (size_t)g_tree_nnodes(annals->entries));
    Warren__AdminLog log = WARREN__ADMIN_LOG__INIT;
    for (GTreeNode *node = g_tree_node_first(annals->entries); node != NULL;
         node = g_tree_node_next(node)) {
        Warren__AdminLogEntry *entry = g_tree_node_value(node);
        if (entry->given_at_ms >= step->now_ms - age_max_ms && matches(entry, query)) {
            found[log.matches++] = entry;
        }
    }
    log.n_entries = MIN(log.matches, query->last);
    log.entries = log.n_entries > 0 ? found + (log.matches - log.n_entries) : NULL;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_LOG;
    reply.log = &log;
    step_report(step, desk, request->id, &reply);
}
