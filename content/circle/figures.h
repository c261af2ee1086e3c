/* CircleMUD's fighting figures on Warren's scales. Any number in gives a valid one out. */
#pragma once

#include "content/circle/model.h"

/* The dice as world files write them, raised if need be so that they throw at least 1. */
char *figures_dice(arena_t *arena, circle_dice_t dice);

uint32_t figures_accuracy(int thac0);
uint32_t figures_dodge(int armor_class);

int32_t figures_accuracy_bonus(int64_t hitroll);
int32_t figures_damage_bonus(int64_t damroll);

/* `protection` is in tenths of a step of armour class, and more is better. */
int32_t figures_dodge_bonus(int64_t protection);
uint32_t figures_absorbs(int64_t protection);
