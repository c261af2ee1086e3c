/* A small scripted world on a stage. Ada starts in `hall`; `yard`, to the east, is on the other
 * shard. The rooms run the scripts of their names, and `lamp` (an item) and `imp` run `thing`. */
#pragma once

#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

/* A script that is NULL is empty. */
typedef struct {
    const char *hall;
    const char *yard;
    const char *thing;
} playbill_t;

stage_t *theatre_open(playbill_t scripts);

/* A verb whose function has that body. */
#define VERB(name, body) \
    "verb{name='" name "', help='Tries " name ".', run=function(player, text) " body " end}\n"

/* The warnings that have been logged since the theatre opened. */
const char *theatre_log(void);

/* Crashes, and asserts that the data is sound. */
void theatre_audit(stage_t *stage);
