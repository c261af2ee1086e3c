#include "actors/variables/variables.h"

#include "actors/world/commons.h"

#include <string.h>

enum {
    VARIABLES_PER_OWNER_MAX = 1024
};

static size_t find_variable(Warren__Variable *const *variables, size_t count, const char *key)
{
    size_t index = 0;
    while (index < count && strcmp(variables[index]->key, key) != 0) {
        index++;
    }
    return index;
}

static const Warren__Variable *get_from(Warren__Variable *const *variables, size_t count,
                                        const char *key)
{
    size_t index = find_variable(variables, count, key);
    return index < count ? variables[index] : NULL;
}

const Warren__Variable *variables_get(const room_t *room, const entity_t *player,
                                      Warren__Variable__Scope scope, const char *key,
                                      const step_t *step)
{
    if (scope == WARREN__VARIABLE__SCOPE__ROOM) {
        return get_from(room->state->variables, room->state->n_variables, key);
    }
    if (scope == WARREN__VARIABLE__SCOPE__WORLD) {
        return commons_variable(step, key);
    }
    const Warren__PlayerState *state = player != NULL ? player_state(player) : NULL;
    return state != NULL ? get_from(state->variables, state->n_variables, key) : NULL;
}

static bool set_in(Warren__Variable ***variables, size_t *count, const Warren__Variable *variable)
{
    size_t index = find_variable(*variables, *count, variable->key);
    bool has_value = variable->value_case != WARREN__VARIABLE__VALUE__NOT_SET;
    if (has_value && index == *count && *count >= VARIABLES_PER_OWNER_MAX) {
        return false;
    }
    bool was_set = index < *count;
    if (has_value) {
        record_append(variables, count, &variable->base);
    }
    if (was_set) {
        record_remove(*variables, count, index);
    }
    return true;
}

static bool is_too_large(const Warren__Variable *variable)
{
    return strlen(variable->key) > COMMONS_KEY_BYTES_MAX ||
           (variable->value_case == WARREN__VARIABLE__VALUE_TEXT &&
            strlen(variable->text) > COMMONS_TEXT_BYTES_MAX);
}

bool variables_set(room_t *room, entity_t *player, Warren__Variable__Scope scope,
                   const Warren__Variable *variable, step_t *step)
{
    if (is_too_large(variable)) {
        return false;
    }
    step->is_durable = true;
    if (scope == WARREN__VARIABLE__SCOPE__WORLD) {
        commons_set_variable(step, variable);
        return true;
    }
    if (scope != WARREN__VARIABLE__SCOPE__PLAYER) {
        Warren__RoomState *state = room_edit(room);
        return set_in(&state->variables, &state->n_variables, variable);
    }
    Warren__PlayerState *state = player_edit(room, player);
    return set_in(&state->variables, &state->n_variables, variable);
}
