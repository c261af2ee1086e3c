/* The API's items and money. */
#include "actors/effects/grant.h"
#include "actors/estates/pieces.h"
#include "actors/objects/object.h"
#include "actors/population/creature.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "actors/scripts/handle.h"
#include "actors/scripts/values.h"

enum {
    ITEM_INSTRUCTIONS = 200,
};

static const Warren__ItemDef *read_item(lua_State *lua, const owner_t *owner)
{
    const char *id = values_name(lua, owner->call, 1);
    const Warren__ItemDef *def = world_item(owner->room->world, id);
    if (def == NULL) {
        luaL_error(lua, "unknown item '%s'", id);
        g_assert_not_reached();
    }
    return def;
}

static uint32_t read_quantity(lua_State *lua, int index)
{
    return (uint32_t)values_integer(lua, index, 0, STACK_QUANTITY_MAX);
}

static cause_t cause_of(const owner_t *owner, Warren__LedgerEntry__Cause kind)
{
    return (cause_t){kind, owner->kind == ON_PLAYER ? owner->entity : NULL};
}

static int grant(lua_State *lua, const owner_t *owner, goods_t goods)
{
    room_t *room = owner->room;
    if (goods.quantity == 0) {
        return 0;
    }
    const char *objection = grant_objection(room, &goods, owner->entity);
    if (objection != NULL) {
        return call_refuse(lua, owner->call, objection);
    }
    sandbox_charge(lua, (uint64_t)ITEM_INSTRUCTIONS * goods_bulk(room, &goods, owner->entity));
    cause_t cause = cause_of(owner, WARREN__LEDGER_ENTRY__CAUSE__GRANT);
    entity_list_t made =
        grant_and_tell(room, &goods, owner->entity, cause, call_chance(owner->call), owner->step);
    handle_push(lua, made.count > 0 ? made.entities[0] : NULL);
    return 1;
}

static uint64_t carried(lua_State *lua, const owner_t *owner, const Warren__ItemDef *def)
{
    sandbox_charge(lua, owner->entity->nested);
    return goods_count(owner->entity, def, owner->step);
}

/* All or none. A container that holds something is counted but never spent, hence the draft. */
static bool spend(lua_State *lua, const owner_t *owner, const Warren__ItemDef *def,
                  uint32_t quantity)
{
    uint64_t before = carried(lua, owner, def);
    if (quantity == 0 || before < quantity) {
        return quantity == 0;
    }
    sandbox_charge(lua, (uint64_t)ITEM_INSTRUCTIONS * (def->stackable ? 1 : quantity));
    draft_t draft;
    draft_begin(&draft, owner->room, owner->step);
    story_t story = {.kind = "taken", .actor = owner->entity, .amount = quantity};
    story.others = goods_spend(owner->room, owner->entity, def, quantity,
                               cause_of(owner, WARREN__LEDGER_ENTRY__CAUSE__USE), owner->step);
    if (goods_count(owner->entity, def, owner->step) != before - quantity) {
        draft_drop(&draft);
        return false;
    }
    draft_keep(&draft);
    story.words = def->name;
    if (owner->kind == ON_PLAYER) {
        story.pattern =
            quantity == 1 ? "$A {part|parts} with $W." : "$A {part|parts} with $W (x$N).";
    }
    story_tell(owner->room, &story, owner->step);
    return true;
}

static int give(lua_State *lua, const owner_t *owner)
{
    goods_t goods = {.def = read_item(lua, owner)};
    goods.quantity = luaL_opt(lua, read_quantity, 2, 1);
    return grant(lua, owner, goods);
}

static int take(lua_State *lua, const owner_t *owner)
{
    const Warren__ItemDef *def = read_item(lua, owner);
    lua_pushboolean(lua, spend(lua, owner, def, luaL_opt(lua, read_quantity, 2, 1)));
    return 1;
}

static int count(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, (lua_Integer)carried(lua, owner, read_item(lua, owner)));
    return 1;
}

static int give_money(lua_State *lua, const owner_t *owner)
{
    goods_t goods = {.def = world_currency(owner->room->world), .quantity = read_quantity(lua, 1)};
    grant(lua, owner, goods);
    return 0;
}

static int take_money(lua_State *lua, const owner_t *owner)
{
    uint32_t amount = read_quantity(lua, 1);
    lua_pushboolean(lua, spend(lua, owner, world_currency(owner->room->world), amount));
    return 1;
}

static int push_money(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, (lua_Integer)carried(lua, owner, world_currency(owner->room->world)));
    return 1;
}

static int destroy(lua_State *lua, const owner_t *owner)
{
    entity_t *thing = owner->entity;
    if (owner->kind == ON_CREATURE) {
        creature_clear_away(owner->room, thing, owner->step);
        return 0;
    }
    if (thing->nested > 0) {
        const char *name = story_name(thing, owner->step);
        return call_refuse(lua, owner->call,
                           arena_printf(owner->step->scratch, "Empty %s first.", name));
    }
    if (object_is_placed(thing)) {
        pieces_take_down(owner->room, thing, owner->step);
    }
    item_destroy(owner->room, thing, cause_of(owner, WARREN__LEDGER_ENTRY__CAUSE__USE),
                 owner->step);
    story_tell(owner->room, &(story_t){.kind = "updated", .thing = thing}, owner->step);
    return 0;
}

const member_t goods_members[] = {
    {"money", ON_BEING, MEMBER_FIELD, push_money},
    {"count", ON_BEING, MEMBER_QUERY, count},
    {"give", ON_ROOM | ON_BEING, MEMBER_CHANGE, give},
    {"take", ON_BEING, MEMBER_CHANGE, take},
    {"give_money", ON_ROOM | ON_BEING, MEMBER_CHANGE, give_money},
    {"take_money", ON_BEING, MEMBER_CHANGE, take_money},
    {"destroy", ON_THING, MEMBER_CHANGE, destroy},
    {0},
};
