#include "content/dice.h"

#include <glib.h>

static void skip_spaces(const char **text)
{
    while (**text == ' ') {
        (*text)++;
    }
}

static bool take_number(const char **text, uint32_t *number)
{
    skip_spaces(text);
    if (!g_ascii_isdigit(**text)) {
        return false;
    }
    char *end = NULL;
    guint64 value = g_ascii_strtoull(*text, &end, 10);
    *text = end;
    *number = (uint32_t)MIN(value, (guint64)DICE_RESULT_MAX + 1);
    skip_spaces(text);
    return true;
}

static bool take_sign(const char **text, char sign)
{
    bool is_next = g_ascii_tolower(**text) == sign;
    *text += is_next;
    return is_next;
}

static bool take_sides_and_bonus(const char **text, dice_t *dice)
{
    if (!take_number(text, &dice->sides)) {
        return false;
    }
    bool is_added = take_sign(text, '+');
    if (!is_added && !take_sign(text, '-')) {
        return true;
    }
    uint32_t bonus = 0;
    bool has_bonus = take_number(text, &bonus);
    dice->bonus = is_added ? bonus : -(int64_t)bonus;
    return has_bonus;
}

static int64_t highest(dice_t dice)
{
    return (int64_t)dice.count * dice.sides + dice.bonus;
}

bool dice_parse(const char *text, dice_t *dice)
{
    uint32_t first = 1;
    uint32_t last = 0;
    bool has_first = take_number(&text, &first);
    *dice = (dice_t){.bonus = first};
    if (take_sign(&text, 'd')) {
        *dice = (dice_t){.count = first};
        if (!take_sides_and_bonus(&text, dice) || dice->sides == 0) {
            return false;
        }
    } else if (!has_first) {
        return false;
    } else if (take_sign(&text, '-')) {
        if (!take_number(&text, &last) || last < first) {
            return false;
        }
        *dice = (dice_t){.count = 1, .sides = last - first + 1, .bonus = (int64_t)first - 1};
    }
    return *text == '\0' && dice->count <= DICE_COUNT_MAX && dice->bonus >= -DICE_RESULT_MAX &&
           highest(*dice) <= DICE_RESULT_MAX;
}

dice_t dice_of(const char *text)
{
    dice_t dice;
    return text != NULL && dice_parse(text, &dice) ? dice : (dice_t){0};
}

uint32_t dice_min(dice_t dice)
{
    return (uint32_t)MAX(dice.count + dice.bonus, 0);
}

uint32_t dice_max(dice_t dice)
{
    return (uint32_t)MAX(highest(dice), 0);
}
