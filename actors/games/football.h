/* Football. It has no teams, and goals count outside a match too. */
#pragma once

#include "actors/games/game.h"

extern const game_t football_game;
