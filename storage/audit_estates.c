#include "storage/audit_estates.h"

#include <string.h>

typedef struct {
    unsigned listings;
    unsigned rooms;
} count_t;

struct audit_estates {
    audit_report_t *report;
    GTree *counts; /* By id. */
};

static int compare_ids(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(left, right);
}

audit_estates_t *audit_estates_new(audit_report_t *report)
{
    audit_estates_t *estates = g_new(audit_estates_t, 1);
    *estates = (audit_estates_t){report, g_tree_new_full(compare_ids, NULL, g_free, g_free)};
    return estates;
}

void audit_estates_free(audit_estates_t *estates)
{
    g_tree_unref(estates->counts);
    g_free(estates);
}

static count_t *count_of(audit_estates_t *estates, const char *id)
{
    count_t *count = g_tree_lookup(estates->counts, id);
    if (count == NULL) {
        count = g_new0(count_t, 1);
        g_tree_insert(estates->counts, g_strdup(id), count);
    }
    return count;
}

void audit_estates_add_listing(audit_estates_t *estates, const char *id)
{
    count_of(estates, id)->listings++;
}

void audit_estates_add_room(audit_estates_t *estates, const char *id)
{
    count_of(estates, id)->rooms++;
}

void audit_estates_check(const audit_estates_t *estates)
{
    for (GTreeNode *node = g_tree_node_first(estates->counts); node != NULL;
         node = g_tree_node_next(node)) {
        const char *id = g_tree_node_key(node);
        const count_t *count = g_tree_node_value(node);
        if (count->rooms == 0) {
            audit_report_problem(estates->report, "lost: room %s is listed, and no shard has it",
                                 id);
        } else if (count->listings == 0) {
            audit_report_problem(estates->report, "room %s has been built, but is not listed", id);
        } else if (count->rooms > 1 || count->listings > 1) {
            audit_report_problem(estates->report, "duplicated: room %s has been built twice", id);
        }
    }
}
