/* The API's creatures, journeys, wounds, effects and dice. */
#include "actors/combat/fight.h"
#include "actors/combat/wounds.h"
#include "actors/effects/effects.h"
#include "actors/population/creature.h"
#include "actors/room/story.h"
#include "actors/scripts/handle.h"
#include "actors/scripts/values.h"
#include "content/dice.h"
#include "content/effect_reader.h"

#include <string.h>

enum {
    CREATURE_INSTRUCTIONS = 1000,
    EFFECT_INSTRUCTIONS = 2000,
    BOUNCES_MAX = 8,
};

static int spawn(lua_State *lua, const owner_t *owner)
{
    const char *id = values_name(lua, owner->call, 1);
    const Warren__CreatureDef *def = world_creature(owner->room->world, id);
    if (def == NULL) {
        return luaL_error(lua, "unknown creature '%s'", id);
    }
    sandbox_charge(lua, CREATURE_INSTRUCTIONS);
    entity_t *creature =
        creature_make(owner->room, def, (origin_t){0}, call_chance(owner->call), owner->step);
    if (creature == NULL) {
        return call_refuse(lua, owner->call, "There is no room here for more creatures.");
    }
    call_check_cues(lua, owner->call);
    handle_push(lua, creature);
    return 1;
}

/* Rooms that each send on whoever enters would pass a player round for ever. */
static void count_bounce(lua_State *lua, const owner_t *owner, entity_t *player)
{
    const cue_t *cue = owner->call->cue;
    bool is_on_arrival = cue->hook == HOOK_ENTER || cue->lineage.depth > 0;
    if (!is_on_arrival || player->record->state->moved_at_ms != owner->step->now_ms) {
        return;
    }
    Warren__PlayerState *state = player_edit(owner->room, player);
    bool follows_on = state->has_bounced_at_hops && state->hops - state->bounced_at_hops <= 1;
    uint32_t bounces = follows_on ? state->bounces + 1 : 1;
    if (bounces > BOUNCES_MAX) {
        luaL_error(lua, "teleport: %d rooms in a row have sent this player on", BOUNCES_MAX);
    }
    RECORD_SET(state, bounces, bounces);
    RECORD_SET(state, bounced_at_hops, state->hops);
}

static int apply(lua_State *lua, const owner_t *owner, Warren__EffectDef *effect, entity_t *player)
{
    room_t *room = owner->room;
    bool is_journey = effect->effect_case == WARREN__EFFECT_DEF__EFFECT_TELEPORT;
    if (is_journey && player != NULL) {
        count_bounce(lua, owner, player);
    }
    guint entities = room_count_entities(room);
    const char *failure =
        effects_run(room, &effect, 1, owner->call->cue->self, player, owner->step);
    if (failure != NULL) {
        return call_refuse(lua, owner->call, failure);
    }
    guint made = MAX(room_count_entities(room), entities) - entities;
    sandbox_charge(lua, (uint64_t)CREATURE_INSTRUCTIONS * made);
    call_check_cues(lua, owner->call);
    return 0;
}

static int teleport(lua_State *lua, const owner_t *owner)
{
    Warren__EffectDef effect = WARREN__EFFECT_DEF__INIT;
    effect.effect_case = WARREN__EFFECT_DEF__EFFECT_TELEPORT;
    effect.teleport = values_name(lua, owner->call, 1);
    if (world_room(owner->room->world, effect.teleport) == NULL) {
        return luaL_error(lua, "unknown room '%s'", effect.teleport);
    }
    return apply(lua, owner, &effect, owner->entity);
}

static int run_effect(lua_State *lua, const owner_t *owner)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    sandbox_charge(lua, EFFECT_INSTRUCTIONS);
    const char *problem = NULL;
    Warren__EffectDef *effect = effect_reader_read(owner->room->world, owner->step->scratch,
                                                   values_json(lua, owner->call, 1), &problem);
    if (effect == NULL) {
        return luaL_error(lua, "effect: %s", problem);
    }
    /* Nobody can be refused for what every run of the script would get wrong. */
    if (owner->entity == NULL && effects_need_player(effect)) {
        return luaL_error(lua, "effect: this one needs a player; use player.effect");
    }
    return apply(lua, owner, effect, owner->entity);
}

static uint32_t read_amount(lua_State *lua)
{
    return (uint32_t)values_integer(lua, 1, 0, DICE_RESULT_MAX);
}

static int harm(lua_State *lua, const owner_t *owner)
{
    uint32_t amount = read_amount(lua);
    entity_t *source = handle_optional(lua, 2, ON_BEING);
    if (amount > 0) {
        wounds_rest(owner->room, owner->entity, owner->step);
        fight_harm(owner->room, owner->entity, amount, source, owner->step);
        owner->step->is_durable = true;
        call_check_cues(lua, owner->call);
    }
    return 0;
}

static int heal(lua_State *lua, const owner_t *owner)
{
    uint32_t amount = read_amount(lua);
    story_t story = {.kind = "heal", .pattern = "$T [regain|regains] $N hp."};
    story.target = owner->entity;
    if (fighter_state(owner->entity)->hp > 0) {
        wounds_rest(owner->room, owner->entity, owner->step);
        story.amount = wounds_mend(owner->room, owner->entity, amount);
    }
    if (story.amount > 0) {
        story_tell(owner->room, &story, owner->step);
        owner->step->is_durable = true;
    }
    lua_pushinteger(lua, story.amount);
    return 1;
}

static int roll(lua_State *lua, const owner_t *owner)
{
    const char *text = values_name(lua, owner->call, 1);
    dice_t dice;
    luaL_argcheck(lua, dice_parse(text, &dice), 1, "not dice such as 7, 4-10 or 2d6+1");
    sandbox_charge(lua, dice.count);
    lua_pushinteger(lua, chance_throw(call_chance(owner->call), text));
    return 1;
}

const member_t deeds_members[] = {
    {"spawn", ON_ROOM, MEMBER_CHANGE, spawn},
    {"teleport", ON_PLAYER, MEMBER_CHANGE, teleport},
    {"effect", ON_ROOM | ON_PLAYER, MEMBER_CHANGE, run_effect},
    {"harm", ON_BEING, MEMBER_CHANGE, harm},
    {"heal", ON_BEING, MEMBER_CHANGE, heal},
    {"roll", ON_ROOM, MEMBER_QUERY, roll},
    {0},
};
