/* Writes and rewrites scripts. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Changes, adds or removes one cue. The caller owns the result. */
GByteArray *playwright_mutate(const uint8_t *script, size_t size, GRand *random);

/* Adds GBytes that each start with the byte `first`: some scenes, and then one for each kind of
 * envelope that they caused, in which a peer sends it again. */
void playwright_add_seeds(GPtrArray *seeds, uint8_t first);
