/* Decides whose rows of each actor count, and checks that it has exactly one owner. The Residence
 * message in stored.proto gives the rule. */
#pragma once

#include "storage/audit.h"
#include "storage/audit_shards.h"

typedef struct audit_owners audit_owners_t;

/* Problems go to `report`. */
audit_owners_t *audit_owners_new(audit_report_t *report);
void audit_owners_free(audit_owners_t *owners);

/* Every shard's residences come first. `residence` is NULL for an actor that has never moved. */
void audit_owners_note(audit_owners_t *owners, const char *actor,
                       const Warren__Residence *residence);

/* Then this, once for each actor in each shard. Returns whether the rows count, and adds the actor
 * to the shard's `superseded` if they do not. */
bool audit_owners_judge(audit_owners_t *owners, const audit_shard_t *shard, const char *actor,
                        const Warren__Rows *rows);
