/* What the world actor stores: the commons, the tallies that rooms have handed in, and the
 * operator's last orders. */
#pragma once

#include "actors/step.h"

typedef struct almanac almanac_t;

/* NULL if the rows make no sense. */
almanac_t *almanac_load(const Warren__Rows *rows);
void almanac_free(almanac_t *almanac);

void almanac_save(almanac_t *almanac, step_t *step);
bool almanac_has_unsaved(const almanac_t *almanac);

/* It is never 0, and rises with each change to the commons. */
uint64_t almanac_version(const almanac_t *almanac);

/* In the step's scratch memory, until the next change. Meters that have faded are left out. */
Warren__Commons *almanac_commons(const almanac_t *almanac, step_t *step);

/* Each change makes the step durable. */

void almanac_add_tally(almanac_t *almanac, const Warren__Tally *tally, step_t *step);

/* Does nothing for a zone that the world does not have. */
void almanac_raise_threat(almanac_t *almanac, const char *zone, uint32_t amount, step_t *step);

/* Returns NULL, or why it has changed nothing. */
const char *almanac_set_variable(almanac_t *almanac, const Warren__Variable *variable,
                                 step_t *step);

void almanac_advance_clock(almanac_t *almanac, int64_t seconds, step_t *step);
int64_t almanac_clock_s(const almanac_t *almanac, const step_t *step);

void almanac_count_sanction_change(almanac_t *almanac, step_t *step);
uint64_t almanac_sanction_changes(const almanac_t *almanac);

void almanac_note_order(almanac_t *almanac, uint64_t order, step_t *step);
bool almanac_has_obeyed(const almanac_t *almanac, uint64_t order);
