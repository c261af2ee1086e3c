#include "content/circle/figures.h"

#include "content/dice.h"

enum {
    SIDES_MAX = DICE_RESULT_MAX / DICE_COUNT_MAX / 2,
    DICE_BONUS_MAX = DICE_RESULT_MAX / 2,
    PERCENT_PER_STEP = 3, /* Of THAC0 or armour class. */
    TENTHS = 10,
    WORST_THAC0 = 20,
    WORST_ARMOR_CLASS = 10,
    ACCURACY_AT_WORST = 45,
    ACCURACY_MIN = 5,
    ACCURACY_MAX = 95,
    DODGE_AT_WORST = 5,
    DODGE_MAX = 65,
    BONUS_MAX = 30,
    PROTECTION_TO_ABSORB = 6, /* That of a leather jacket. */
    ABSORBS_MAX = 3,
};

char *figures_dice(arena_t *arena, circle_dice_t dice)
{
    int sides = CLAMP(dice.sides, 0, SIDES_MAX);
    int count = sides > 0 ? CLAMP(dice.count, 0, DICE_COUNT_MAX) : 0;
    int bonus = CLAMP(dice.bonus, 1 - count, DICE_BONUS_MAX);
    if (count == 0 || sides == 1) {
        return arena_printf(arena, "%d", count + bonus);
    }
    if (bonus == 0) {
        return arena_printf(arena, "%dd%d", count, sides);
    }
    return arena_printf(arena, "%dd%d%+d", count, sides, bonus);
}

uint32_t figures_accuracy(int thac0)
{
    int64_t accuracy = ACCURACY_AT_WORST + (WORST_THAC0 - (int64_t)thac0) * PERCENT_PER_STEP;
    return (uint32_t)CLAMP(accuracy, ACCURACY_MIN, ACCURACY_MAX);
}

uint32_t figures_dodge(int armor_class)
{
    int64_t dodge = DODGE_AT_WORST + (WORST_ARMOR_CLASS - (int64_t)armor_class) * PERCENT_PER_STEP;
    return (uint32_t)CLAMP(dodge, 0, DODGE_MAX);
}

static int32_t as_bonus(int64_t amount)
{
    return (int32_t)CLAMP(amount, -BONUS_MAX, BONUS_MAX);
}

int32_t figures_accuracy_bonus(int64_t hitroll)
{
    return as_bonus(hitroll * PERCENT_PER_STEP);
}

int32_t figures_damage_bonus(int64_t damroll)
{
    return as_bonus(damroll);
}

int32_t figures_dodge_bonus(int64_t protection)
{
    int64_t to_round = protection < 0 ? -TENTHS / 2 : TENTHS / 2;
    return as_bonus((protection * PERCENT_PER_STEP + to_round) / TENTHS);
}

uint32_t figures_absorbs(int64_t protection)
{
    if (protection < PROTECTION_TO_ABSORB) {
        return 0;
    }
    return (uint32_t)MIN(1 + (protection - PROTECTION_TO_ABSORB) / TENTHS, ABSORBS_MAX);
}
