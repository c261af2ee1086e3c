/* Whether a process takes a frame from another. Pure. */
#pragma once

#include "messages/bridge.pb-c.h"

typedef struct {
    const char *cluster; /* NULL if it is not known. */
    const char *node;    /* NULL in a process that is no node of a cluster. */
    uint64_t epoch;
} node_identity_t;

typedef enum {
    ADMISSION_GRANTED,
    ADMISSION_OTHER_VERSION,
    ADMISSION_OTHER_CLUSTER,
    ADMISSION_FENCED,       /* The sender has been replaced. */
    ADMISSION_MISADDRESSED, /* It is for another node, or another epoch of this one. */
} admission_t;

/* A header from `self`, which it borrows from, as it does `to_node`. */
Warren__BridgeHeader admission_header(const node_identity_t *self, Warren__BridgeHeader__Kind kind,
                                      const char *to_node, uint64_t to_epoch);

/* `listed_epoch` is what the directory has for the sender, or 0 if it is not listed. */
admission_t admission_judge(const node_identity_t *self, const Warren__BridgeHeader *header,
                            uint64_t listed_epoch);

/* Why the sender was refused, fit for a log. The caller owns it. */
char *admission_explain(admission_t verdict, const node_identity_t *self,
                        const Warren__BridgeHeader *header);
