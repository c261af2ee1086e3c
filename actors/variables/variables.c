#include "actors/variables/variables.h"

#include "actors/room/story.h"
#include "actors/world/commons.h"

#include <string.h>

enum {
    VARIABLES_PER_OWNER_MAX = 1024,
    VARIABLES_PER_THING_MAX = 32, /* A traveller's letter has those of all that it carries. */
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

static bool is_heard(const Warren__Echo *echo, const step_t *step)
{
    return step->setting->commons->version < echo->until_version;
}

static const Warren__Variable *get_from_world(const room_t *room, const char *key,
                                              const step_t *step)
{
    for (size_t i = 0; i < room->state->n_echoes; i++) {
        const Warren__Variable *own = room->state->echoes[i]->variable;
        if (is_heard(room->state->echoes[i], step) && strcmp(own->key, key) == 0) {
            return own->value_case != WARREN__VARIABLE__VALUE__NOT_SET ? own : NULL;
        }
    }
    return commons_variable(step, key);
}

const Warren__Variable *variables_get(const room_t *room, const entity_t *owner,
                                      Warren__Variable__Scope scope, const char *key,
                                      const step_t *step)
{
    if (scope == WARREN__VARIABLE__SCOPE__ROOM) {
        return get_from(room->state->variables, room->state->n_variables, key);
    }
    if (scope == WARREN__VARIABLE__SCOPE__WORLD) {
        return get_from_world(room, key, step);
    }
    if (owner != NULL && !entity_is_player(owner)) {
        const Warren__EntityState *own = owner->record->state;
        return get_from(own->variables, own->n_variables, key);
    }
    const Warren__PlayerState *state = owner != NULL ? player_state(owner) : NULL;
    return state != NULL ? get_from(state->variables, state->n_variables, key) : NULL;
}

static bool set_in(Warren__Variable ***variables, size_t *count, size_t most,
                   const Warren__Variable *variable)
{
    size_t index = find_variable(*variables, *count, variable->key);
    bool has_value = variable->value_case != WARREN__VARIABLE__VALUE__NOT_SET;
    if (has_value && index == *count && *count >= most) {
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

/* Each set raises the version of the commons, so a copy cannot have this one before it has had as
 * many rises as the room has sets under way. */
static bool set_in_world(room_t *room, const Warren__Variable *variable, step_t *step)
{
    const Warren__Commons *commons = step->setting->commons;
    if (commons->n_variables >= COMMONS_VARIABLES_MAX &&
        commons_variable(step, variable->key) == NULL) {
        return false;
    }
    Warren__RoomState *state = room_edit(room);
    Warren__Echo echo = WARREN__ECHO__INIT;
    echo.variable = (Warren__Variable *)variable;
    echo.until_version = commons->version + 1;
    for (size_t i = state->n_echoes; i-- > 0;) {
        const Warren__Echo *older = state->echoes[i];
        echo.until_version = MAX(echo.until_version, older->until_version + 1);
        if (!is_heard(older, step) || strcmp(older->variable->key, variable->key) == 0) {
            RECORD_REMOVE(state, echoes, i);
        }
    }
    if (state->n_echoes < VARIABLES_PER_OWNER_MAX) {
        RECORD_APPEND(state, echoes, &echo);
    }
    commons_set_variable(step, variable);
    return true;
}

static bool set_in_scope(room_t *room, entity_t *owner, Warren__Variable__Scope scope,
                         const Warren__Variable *variable, step_t *step)
{
    if (scope == WARREN__VARIABLE__SCOPE__WORLD) {
        return set_in_world(room, variable, step);
    }
    if (scope != WARREN__VARIABLE__SCOPE__PLAYER) {
        Warren__RoomState *state = room_edit(room);
        return set_in(&state->variables, &state->n_variables, VARIABLES_PER_OWNER_MAX, variable);
    }
    if (!entity_is_player(owner)) {
        Warren__EntityState *own = entity_edit(room, owner);
        return set_in(&own->variables, &own->n_variables, VARIABLES_PER_THING_MAX, variable);
    }
    Warren__PlayerState *state = player_edit(room, owner);
    return set_in(&state->variables, &state->n_variables, VARIABLES_PER_OWNER_MAX, variable);
}

bool variables_store(room_t *room, entity_t *owner, Warren__Variable__Scope scope,
                     const Warren__Variable *variable, step_t *step)
{
    if (is_too_large(variable) || !set_in_scope(room, owner, scope, variable, step)) {
        return false;
    }
    step->is_durable = true;
    return true;
}

bool variables_set(room_t *room, entity_t *owner, Warren__Variable__Scope scope,
                   const Warren__Variable *variable, step_t *step)
{
    if (!variables_store(room, owner, scope, variable, step)) {
        return false;
    }
    story_t story = {.kind = "variable", .key = variable->key, .actor = owner};
    if (variable->value_case == WARREN__VARIABLE__VALUE_INTEGER) {
        story.amount = variable->integer;
    } else if (variable->value_case == WARREN__VARIABLE__VALUE_FLAG) {
        story.amount = variable->flag;
    }
    if (scope == WARREN__VARIABLE__SCOPE__PLAYER) {
        story_tell_only(owner, &story, step);
    } else {
        story_tell(room, &story, step);
    }
    return true;
}
