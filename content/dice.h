/* Dice, as world files write them: `7`, `4-10`, `2d6`, `2d6+1` or `d8-1`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    DICE_COUNT_MAX = 1000,
    DICE_RESULT_MAX = 1000000000,
};

/* The sum of `count` throws from 1 to `sides`, and `bonus`. A result below 0 counts as 0. */
typedef struct {
    uint32_t count;
    uint32_t sides;
    int64_t bonus;
} dice_t;

bool dice_parse(const char *text, dice_t *dice);

/* For the dice of a loaded world, which are known to parse. NULL gives dice that throw 0. */
dice_t dice_of(const char *text);

uint32_t dice_min(dice_t dice);
uint32_t dice_max(dice_t dice);
