/* A sound world in two shard files, for the audit's tests to damage.
 *
 * Shard 0 has Ada on the quay, with a bag of 3 coins; and the inn. Shard 1 has Bo and a coin on the
 * pier; and the accounts. */
#pragma once

#include "storage/audit.h"
#include "tests/storage/draft.h"
#include "tests/support/scratch.h"

typedef struct {
    scratch_t *scratch;
    const char *folder;
    const char *paths[2];
    store_t *stores[2]; /* NULL once it is stopped. */
    GByteArray *rows;
    audit_report_t *report; /* The last. */
} port_t;

extern port_t port;

/* It ends at one that has no id. */
extern const thing_t ADA_AND_BELONGINGS[];

void port_open(void);
void port_stop(void);
void port_close(void);

void port_draft_ada(void);

/* The quay posts her to the pier. */
void port_ada_departs(void);

/* Stops it and audits it. Expects a problem that contains `problem`, or none if that is NULL. */
void port_assert_audit(uint64_t duplicated, uint64_t lost, const char *problem);
void port_assert_refused(const char *const *folders, const char *cause);
