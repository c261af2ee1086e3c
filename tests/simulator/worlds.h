/* The two worlds, and the figures in them that invariants rest on. The caller owns the texts. */
#pragma once

#include <glib.h>

#define SIM_TOKEN_PRICE 3

#define FURNISHED_TICK_MS 50
#define FURNISHED_MONEY 1000
#define FURNISHED_RENT 2
#define FURNISHED_BOXES 3 /* For each player. */
#define FURNISHED_LEVERS 3

char *living_world_text(void);
char *furnished_world_text(void);
