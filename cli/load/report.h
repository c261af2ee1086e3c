/* The result of a run, for people and for programs. */
#pragma once

#include "cli/load/swarm.h"

#include <jansson.h>

/* The caller owns each result. */
char *report_text(const swarm_plan_t *plan, const tally_t *tally);
json_t *report_json(const swarm_plan_t *plan, const tally_t *tally);

/* Sentences on why the figures may not mean what they seem to. */
GStrv report_warnings(const swarm_plan_t *plan, const tally_t *tally);

/* One line, with no end. */
char *report_fights_text(const fights_t *fights);
char *report_travels_text(const travels_t *travels);
