#include "actors/variables/condition.h"

#include "actors/room/goods.h"
#include "actors/variables/variables.h"
#include "actors/world/commons.h"

#include <math.h>
#include <string.h>

/* NAN, which compares false with everything, unless the variable is a number. */
static double number_in(const Warren__Variable *variable)
{
    if (variable != NULL && variable->value_case == WARREN__VARIABLE__VALUE_INTEGER) {
        return (double)variable->integer;
    }
    bool is_real = variable != NULL && variable->value_case == WARREN__VARIABLE__VALUE_REAL;
    return is_real ? variable->real : NAN;
}

static bool equals(const Warren__Variable *variable, const char *text)
{
    if (variable == NULL) {
        return false;
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE_TEXT) {
        return strcmp(variable->text, text) == 0;
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE_FLAG) {
        return g_ascii_strcasecmp(text, variable->flag ? "true" : "false") == 0;
    }
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && number == number_in(variable);
}

static bool compares(const Warren__ConditionDef *condition, const Warren__Variable *variable)
{
    double number = number_in(variable);
    return (condition->equals == NULL || equals(variable, condition->equals)) &&
           (condition->not_equals == NULL || !equals(variable, condition->not_equals)) &&
           (!condition->has_at_least || number >= condition->at_least) &&
           (!condition->has_at_most || number <= condition->at_most) &&
           (!condition->has_above || number > condition->above) &&
           (!condition->has_below || number < condition->below);
}

/* With no comparison, a variable holds if it is set to anything but false. */
static bool variable_holds(const Warren__ConditionDef *condition, const Warren__Variable *variable)
{
    bool has_comparison = condition->equals != NULL || condition->not_equals != NULL ||
                          condition->has_at_least || condition->has_at_most ||
                          condition->has_above || condition->has_below;
    if (has_comparison) {
        return compares(condition, variable);
    }
    return variable != NULL &&
           (variable->value_case != WARREN__VARIABLE__VALUE_FLAG || variable->flag);
}

static bool player_holds(const Warren__ConditionDef *condition, const room_t *room,
                         const entity_t *player, step_t *step)
{
    if (player == NULL) {
        return condition->quest == NULL && condition->carries == NULL &&
               !condition->has_level_at_least;
    }
    if (condition->quest != NULL) {
        const char *key = arena_printf(step->scratch, "quest.%s", condition->quest);
        const Warren__Variable *status =
            variables_get(room, player, WARREN__VARIABLE__SCOPE__PLAYER, key, step);
        if (condition->status != NULL ? !equals(status, condition->status) : status == NULL) {
            return false;
        }
    }
    return player_state(player)->level >= condition->level_at_least &&
           (condition->carries == NULL ||
            goods_count(player, world_item(room->world, condition->carries), step) > 0);
}

static bool world_holds(const Warren__ConditionDef *condition, const room_t *room,
                        const step_t *step)
{
    bool is_time = condition->n_during == 0;
    for (size_t i = 0; i < condition->n_during; i++) {
        is_time = is_time || condition->during[i] == commons_day_part(step);
    }
    uint32_t threat = room->def != NULL ? commons_threat(step, room->def->zone) : 0;
    return is_time && threat >= condition->threat_at_least;
}

static size_t count_holding(Warren__ConditionDef *const *conditions, size_t count,
                            const room_t *room, const entity_t *player, step_t *step)
{
    size_t holding = 0;
    for (size_t i = 0; i < count; i++) {
        holding += condition_holds(conditions[i], room, player, step);
    }
    return holding;
}

bool condition_holds(const Warren__ConditionDef *condition, const room_t *room,
                     const entity_t *player, step_t *step)
{
    if (condition == NULL) {
        return true;
    }
    if (condition->variable != NULL &&
        !variable_holds(condition,
                        variables_get(room, player, condition->scope, condition->variable, step))) {
        return false;
    }
    size_t of_all = count_holding(condition->all, condition->n_all, room, player, step);
    size_t of_any = count_holding(condition->any, condition->n_any, room, player, step);
    size_t of_none = count_holding(condition->none, condition->n_none, room, player, step);
    return of_all == condition->n_all && (condition->n_any == 0 || of_any > 0) && of_none == 0 &&
           player_holds(condition, room, player, step) && world_holds(condition, room, step);
}
