/* Effects on the room and the world: variables, signals, creatures, words and the clock. */
#include "actors/effects/effect_kinds.h"
#include "actors/effects/signals.h"
#include "actors/population/creature.h"
#include "actors/room/story.h"
#include "actors/variables/variables.h"
#include "actors/world/commons.h"
#include "messages/duration.h"

static const char *set_variable(const occasion_t *occasion, Warren__Variable__Scope scope,
                                char *key, Warren__Variable *variable)
{
    if (scope == WARREN__VARIABLE__SCOPE__PLAYER && occasion->player == NULL) {
        return "A player's variable needs a player.";
    }
    variable->key = key;
    return variables_set(occasion->room, occasion->player, scope, variable, occasion->step)
               ? NULL
               : "A variable that it sets is too large, or is one too many.";
}

const char *effect_set_bool(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    Warren__Variable variable = WARREN__VARIABLE__INIT;
    variable.value_case = WARREN__VARIABLE__VALUE_FLAG;
    variable.flag = effect->set_bool->value;
    return set_variable(occasion, effect->set_bool->scope, effect->set_bool->key, &variable);
}

const char *effect_set_int(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    Warren__Variable variable = WARREN__VARIABLE__INIT;
    variable.value_case = WARREN__VARIABLE__VALUE_INTEGER;
    variable.integer = effect->set_int->value;
    return set_variable(occasion, effect->set_int->scope, effect->set_int->key, &variable);
}

const char *effect_set_text(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    Warren__Variable variable = WARREN__VARIABLE__INIT;
    variable.value_case = WARREN__VARIABLE__VALUE_TEXT;
    variable.text = effect->set_text->value;
    return set_variable(occasion, effect->set_text->scope, effect->set_text->key, &variable);
}

const char *effect_signal(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    signals_emit(occasion->room, effect->signal, occasion->source, occasion->player,
                 occasion->step);
    return NULL;
}

const char *effect_spawn(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    const Warren__CreatureDef *def = world_creature(occasion->room->world, effect->spawn->creature);
    if (def == NULL) {
        return "The creature that it calls is gone from the world.";
    }
    chance_t chance = chance_of_room(occasion->room);
    for (uint32_t i = 0; i < effect->spawn->count; i++) {
        if (creature_make(occasion->room, def, (origin_t){0}, &chance, occasion->step) == NULL) {
            return "There is no room here for more creatures.";
        }
    }
    return NULL;
}

const char *effect_text(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    story_t story = {.kind = "text", .pattern = "$W", .words = effect->text};
    if (occasion->player != NULL) {
        story_tell_only(occasion->player, &story, occasion->step);
    } else {
        story_tell(occasion->room, &story, occasion->step);
    }
    return NULL;
}

const char *effect_advance_clock(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    commons_advance_clock(occasion->step, effect->advance_clock_millis / MS_PER_SECOND);
    return NULL;
}
