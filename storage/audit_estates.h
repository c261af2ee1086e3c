/* Checks that the rooms that players have built are exactly those that the world lists. */
#pragma once

#include "storage/audit.h"

typedef struct audit_estates audit_estates_t;

audit_estates_t *audit_estates_new(audit_report_t *report);
void audit_estates_free(audit_estates_t *estates);

void audit_estates_add_listing(audit_estates_t *estates, const char *id);

/* A room that has its charter, or one to which it is still on its way. */
void audit_estates_add_room(audit_estates_t *estates, const char *id);

void audit_estates_check(const audit_estates_t *estates);
