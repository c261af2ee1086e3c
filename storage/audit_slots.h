/* Checks the places in spawn groups: each is held by one creature, or by the letter that tells of
 * its end, and no group has more than its cap. It keeps a line in memory for each place. */
#pragma once

#include "messages/stored.pb-c.h"
#include "storage/audit.h"

typedef struct audit_slots audit_slots_t;

/* Problems go to `report`. */
audit_slots_t *audit_slots_new(audit_report_t *report);
void audit_slots_free(audit_slots_t *slots);

/* `home` is the address of the room that has the group. */
void audit_slots_add_group(audit_slots_t *slots, const char *home, const Warren__SpawnState *group);
void audit_slots_add_vacancy(audit_slots_t *slots, const char *home,
                             const Warren__Vacancy *vacancy);

/* It passes over all but creatures. */
void audit_slots_add_entity(audit_slots_t *slots, const Warren__Entity *entity);

void audit_slots_check(audit_slots_t *slots);
