/* Checks that both ends of each channel agree, and knows which mail has been received. */
#pragma once

#include "messages/stored.pb-c.h"
#include "storage/audit.h"

typedef struct audit_channels audit_channels_t;

/* Problems go to `report`. */
audit_channels_t *audit_channels_new(audit_report_t *report);
void audit_channels_free(audit_channels_t *channels);

/* Notes an actor's channels and the numbers of its mail. */
void audit_channels_add(audit_channels_t *channels, const char *actor, const Warren__Rows *rows);

/* These two need every actor to have been added. */
void audit_channels_check(const audit_channels_t *channels);
uint64_t audit_channels_received(const audit_channels_t *channels, const char *sender,
                                 const char *receiver);
