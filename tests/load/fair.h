#pragma once

/* A world of floors, with quick ticks: a parlour with every pastime, a booth from there to a yard
 * on another shard, and a pair of tiles across a trench in the yard. */
extern const char FAIR[];
