/* Checks the item ledger against itself and the items. Any entry may have been pruned, so a gap in
 * an item's numbers is no fault. */
#pragma once

#include "storage/audit.h"
#include "storage/audit_shards.h"

typedef struct audit_ledger audit_ledger_t;

audit_ledger_t *audit_ledger_new(audit_report_t *report);
void audit_ledger_free(audit_ledger_t *ledger);

/* Notes a thing that is in a room or a letter. */
void audit_ledger_add_entity(audit_ledger_t *ledger, const Warren__Entity *entity);

/* Comes last, once the shards know which of their actors are superseded. */
void audit_ledger_check(audit_ledger_t *ledger, const GPtrArray *shards);
