/* The audit's checks of roles, mutes, bans and the admin log. */
#pragma once

#include "messages/stored.pb-c.h"
#include "storage/audit.h"

typedef struct audit_moderation audit_moderation_t;

audit_moderation_t *audit_moderation_new(audit_report_t *report);
void audit_moderation_free(audit_moderation_t *moderation);

/* Takes the rows of an actor that count. */
void audit_moderation_add(audit_moderation_t *moderation, const char *actor,
                          const Warren__Rows *rows);

/* After the last actor. */
void audit_moderation_check(const audit_moderation_t *moderation);
