/* What a chaos run has found wrong. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum {
    FINDINGS_LISTED_MAX = 100
};

typedef enum {
    FINDING_LOST,       /* Something that was acknowledged does not stand. */
    FINDING_DUPLICATED, /* There is more than what was acknowledged explains. */
    FINDING_CRASH,      /* A process ended by itself. */
    FINDING_OTHER,
    FINDING_KIND_COUNT,
} finding_kind_t;

typedef struct {
    uint64_t counts[FINDING_KIND_COUNT];
    uint64_t total;
    GPtrArray *lines; /* The first of them, in printable ASCII. */
} findings_t;

findings_t *findings_new(void);
void findings_free(findings_t *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(findings_t, findings_free)

void findings_add(findings_t *findings, finding_kind_t kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
