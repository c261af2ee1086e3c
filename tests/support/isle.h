/* A small world on two shards, which most tests of the rules play in.
 *
 *   attic (capacity 1)
 *     |
 *   hall (start) - yard      shard 0
 *     |
 *   cave - pit (capacity 2)  shard 1 */
#pragma once

extern const char ISLE[];

/* ISLE with `old`, which must be in it, replaced once. The caller owns it. */
char *isle_with(const char *old, const char *replacement);
