/* The world actor's mutes and bans. Each is a row of its own. Gateways enforce them from a copy,
 * which bulletins keep up to date. */
#pragma once

#include "actors/world/almanac.h"

enum {
    DOCKET_SANCTIONS_MAX = 50000
};

typedef struct docket docket_t;

/* Borrows `almanac`, which counts the changes. */
docket_t *docket_load(const Warren__Rows *rows, almanac_t *almanac);
void docket_free(docket_t *docket);

/* Gives, replaces or lifts a sanction, durably. Otherwise it sets `*refusal`, and has changed
 * nothing. */
Warren__Code docket_change(docket_t *docket, const Warren__Sanction *change, const char **refusal,
                           step_t *step);

/* Removes those whose time is up. */
void docket_expire(docket_t *docket, step_t *step);
int64_t docket_deadline_ms(const docket_t *docket);

/* It is never 0, and rises by one with each change. */
uint64_t docket_version(const docket_t *docket);

/* These two are in the step's scratch memory, until the next change. */
Warren__SanctionBulletin *docket_bulletin(const docket_t *docket, uint64_t since, step_t *step);
Warren__SanctionList *docket_list(const docket_t *docket, Warren__Sanction__Kind kind,
                                  step_t *step);
