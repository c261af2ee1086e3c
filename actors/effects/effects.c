#include "actors/effects/effects.h"

#include "actors/effects/effect_kinds.h"
#include "actors/room/draft.h"
#include "actors/variables/condition.h"

typedef struct {
    const char *(*run)(const occasion_t *occasion, const Warren__EffectDef *effect);
    bool needs_player;
} kind_t;

static const kind_t kinds[] = {
    [WARREN__EFFECT_DEF__EFFECT_GRANT_LOOT] = {effect_grant_loot, .needs_player = true},
    [WARREN__EFFECT_DEF__EFFECT_HEAL] = {effect_heal, .needs_player = true},
    [WARREN__EFFECT_DEF__EFFECT_TELEPORT] = {effect_teleport, .needs_player = true},
    [WARREN__EFFECT_DEF__EFFECT_DIALOGUE] = {effect_dialogue, .needs_player = true},
    [WARREN__EFFECT_DEF__EFFECT_SET_BOOL] = {.run = effect_set_bool},
    [WARREN__EFFECT_DEF__EFFECT_SET_INT] = {.run = effect_set_int},
    [WARREN__EFFECT_DEF__EFFECT_SET_TEXT] = {.run = effect_set_text},
    [WARREN__EFFECT_DEF__EFFECT_SIGNAL] = {.run = effect_signal},
    [WARREN__EFFECT_DEF__EFFECT_SPAWN] = {.run = effect_spawn},
    [WARREN__EFFECT_DEF__EFFECT_TEXT] = {.run = effect_text},
    [WARREN__EFFECT_DEF__EFFECT_ADVANCE_CLOCK_MILLIS] = {.run = effect_advance_clock},
    [WARREN__EFFECT_DEF__EFFECT_SET_STATUS] = {.run = effect_change_object},
    [WARREN__EFFECT_DEF__EFFECT_UNLOCK] = {.run = effect_change_object},
    [WARREN__EFFECT_DEF__EFFECT_LOCK] = {.run = effect_change_object},
    [WARREN__EFFECT_DEF__EFFECT_SET_DOOR] = {.run = effect_set_door},
};

bool effects_need_player(const Warren__EffectDef *effect)
{
    return kinds[effect->effect_case].needs_player;
}

static const char *run_one(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    if (!condition_holds(effect->when, occasion->room, occasion->player, occasion->step)) {
        return NULL;
    }
    size_t index = effect->effect_case;
    if (index >= G_N_ELEMENTS(kinds) || kinds[index].run == NULL) {
        return "It has an effect of no known kind.";
    }
    if (kinds[index].needs_player && occasion->player == NULL) {
        return "That effect needs a player.";
    }
    occasion->step->is_durable = true;
    return kinds[index].run(occasion, effect);
}

const char *effects_run(room_t *room, Warren__EffectDef *const *effects, size_t count,
                        entity_t *source, entity_t *player, step_t *step)
{
    occasion_t occasion = {.room = room, .source = source, .player = player, .step = step};
    draft_t draft;
    draft_begin(&draft, room, step);
    for (size_t i = 0; i < count; i++) {
        const char *failure = run_one(&occasion, effects[i]);
        if (failure != NULL) {
            draft_drop(&draft);
            return failure;
        }
    }
    draft_keep(&draft);
    return NULL;
}

static int64_t deadline_ms(const room_t *room)
{
    return room->state->n_departures > 0 ? 0 : STEP_NEVER;
}

static bool open_letter(room_t *room, const char *from G_GNUC_UNUSED, const Warren__Letter *letter,
                        step_t *step)
{
    if (letter->body_case != WARREN__LETTER__BODY_EFFECT) {
        return false;
    }
    if (room->def != NULL) {
        effect_receive(room, letter->effect, step);
    }
    return true;
}

const family_t effects_family = {
    .outlives_template = true,
    .wake = effect_send_departures,
    .deadline_ms = deadline_ms,
    .open_letter = open_letter,
};
