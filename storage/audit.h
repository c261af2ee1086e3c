/* Checks that everything in a stopped world exists exactly once. docs/storage.md lists the
 * checks. An audit changes no data, and keeps servers out of the files while it runs. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum {
    AUDIT_PROBLEMS_LISTED_MAX = 100
};

/* Players, creatures and items include those in flight. Items count in units, so a stack of 3 is 3.
 */
typedef struct {
    uint64_t shards;
    uint64_t rooms;
    uint64_t accounts;
    uint64_t players;
    uint64_t creatures; /* NPCs too. */
    uint64_t items;
    uint64_t in_flight; /* Letters that have been sent and not received. */
    uint64_t created;   /* These two count items. */
    uint64_t destroyed;
    uint64_t duplicated;    /* Players, creatures and items too many. */
    uint64_t lost;          /* The same, too few. */
    uint64_t problem_count; /* The world is sound if this is 0. */
    GPtrArray *problems;    /* The first of them: lines that are safe to print. */
} audit_report_t;

/* `folders` ends with NULL. Returns NULL if they do not hold one whole, stopped world. */
audit_report_t *audit_folders(const char *const *folders, GError **error);

audit_report_t *audit_report_new(void);
void audit_report_free(audit_report_t *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(audit_report_t, audit_report_free)

/* The arguments may hold any bytes. */
void audit_report_problem(audit_report_t *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
