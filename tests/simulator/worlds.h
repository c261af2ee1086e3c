/* The two worlds, and the figures in them that invariants rest on. The caller owns the texts. */
#pragma once

#include "tests/support/scratch.h"

#include <glib.h>

#define SIM_TOKEN_PRICE 3

#define FURNISHED_TICK_MS 50
#define FURNISHED_MONEY 1000
#define FURNISHED_RENT 2
#define FURNISHED_BOXES 3 /* For each player. */
#define FURNISHED_LEVERS 3
#define FURNISHED_BEADS 1 /* For each player, at first. */

/* `room_rules` is added to the keys of `rules.rooms`. */
char *living_world_text(const char *room_rules);
char *furnished_world_text(const char *room_rules);

/* Writes the scripts that the furnished world names. */
void scripted_world_write(scratch_t *scratch);
