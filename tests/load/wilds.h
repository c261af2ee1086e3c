/* A world on two shards where fights are over in moments. Rats chase and drop a knife that soon
 * breaks, an ogre kills with one blow, and drops do not last. The dead return to the camp.
 *
 *   camp (safe) -door- field      shard 0
 *                        |
 *            lair  -  burrow      shard 1 */
#pragma once

extern const char WILDS[];
