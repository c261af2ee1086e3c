/* The API's fields: what the world, the room and its entities are just now. */
#include "actors/objects/object.h"
#include "actors/room/story.h"
#include "actors/scripts/handle.h"
#include "actors/scripts/values.h"
#include "actors/world/commons.h"
#include "messages/duration.h"

static int push_id(lua_State *lua, const owner_t *owner)
{
    lua_pushstring(lua, owner->entity != NULL ? owner->entity->record->id : owner->room->id);
    return 1;
}

static int push_name(lua_State *lua, const owner_t *owner)
{
    const entity_t *entity = owner->entity;
    lua_pushstring(lua, entity != NULL ? story_name(entity, owner->step) : owner->room->def->name);
    return 1;
}

static int push_kind(lua_State *lua, const owner_t *owner)
{
    lua_pushstring(lua, handle_kind_name(owner->kind));
    return 1;
}

static int push_zone(lua_State *lua, const owner_t *owner)
{
    lua_pushstring(lua, owner->room->def->zone);
    return 1;
}

static int push_template(lua_State *lua, const owner_t *owner)
{
    lua_pushstring(lua, owner->entity->record->template_);
    return 1;
}

static int push_gone(lua_State *lua, const owner_t *owner)
{
    lua_pushboolean(lua, owner->entity->is_gone);
    return 1;
}

static const Warren__Spot *spot_of(const owner_t *owner)
{
    return entity_spot(entity_outermost(owner->entity));
}

static int push_x(lua_State *lua, const owner_t *owner)
{
    const Warren__Spot *spot = spot_of(owner);
    if (spot != NULL) {
        lua_pushinteger(lua, spot->x);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int push_y(lua_State *lua, const owner_t *owner)
{
    const Warren__Spot *spot = spot_of(owner);
    if (spot != NULL) {
        lua_pushinteger(lua, spot->y);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int push_hp(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, fighter_state(owner->entity)->hp);
    return 1;
}

static int push_hp_max(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, fighter_state(owner->entity)->hp_max);
    return 1;
}

static int push_level(lua_State *lua, const owner_t *owner)
{
    const entity_t *being = owner->entity;
    lua_pushinteger(lua, entity_is_player(being) ? player_state(being)->level
                                                 : creature_state(being)->tier);
    return 1;
}

static int push_quantity(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, owner->entity->record->quantity);
    return 1;
}

static int push_holder(lua_State *lua, const owner_t *owner)
{
    handle_push(lua, owner->entity->holder);
    return 1;
}

static int push_tag(lua_State *lua, const owner_t *owner)
{
    lua_pushstring(lua, object_state(owner->entity)->tag);
    return 1;
}

static int push_status(lua_State *lua, const owner_t *owner)
{
    values_push_enum(lua, &warren__object__status__descriptor,
                     (int)object_state(owner->entity)->status);
    return 1;
}

static int push_locked(lua_State *lua, const owner_t *owner)
{
    lua_pushboolean(lua, object_is_locked(owner->entity));
    return 1;
}

static int push_now(lua_State *lua, const owner_t *owner)
{
    lua_pushnumber(lua, (lua_Number)owner->step->now_ms / MS_PER_SECOND);
    return 1;
}

static int push_day(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, (lua_Integer)commons_time(owner->step)->day);
    return 1;
}

static int push_hour(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, commons_time(owner->step)->hour);
    return 1;
}

static int push_minute(lua_State *lua, const owner_t *owner)
{
    lua_pushinteger(lua, commons_time(owner->step)->minute);
    return 1;
}

static int push_part(lua_State *lua, const owner_t *owner)
{
    values_push_enum(lua, &warren__day_part__descriptor, (int)commons_day_part(owner->step));
    return 1;
}

const member_t facts_members[] = {
    {"id", ON_ROOM | ON_ENTITY, MEMBER_FIELD, push_id},
    {"name", ON_ROOM | ON_ENTITY, MEMBER_FIELD, push_name},
    {"kind", ON_ROOM | ON_ENTITY, MEMBER_FIELD, push_kind},
    {"zone", ON_ROOM, MEMBER_FIELD, push_zone},
    {"template", ON_THING, MEMBER_FIELD, push_template},
    {"gone", ON_ENTITY, MEMBER_FIELD, push_gone},
    {"x", ON_ENTITY, MEMBER_FIELD, push_x},
    {"y", ON_ENTITY, MEMBER_FIELD, push_y},
    {"hp", ON_BEING, MEMBER_FIELD, push_hp},
    {"hp_max", ON_BEING, MEMBER_FIELD, push_hp_max},
    {"level", ON_BEING, MEMBER_FIELD, push_level},
    {"quantity", ON_ITEM, MEMBER_FIELD, push_quantity},
    {"holder", ON_ITEM, MEMBER_FIELD, push_holder},
    {"tag", ON_ITEM, MEMBER_FIELD, push_tag},
    {"status", ON_ITEM, MEMBER_FIELD, push_status},
    {"locked", ON_ITEM, MEMBER_FIELD, push_locked},
    {"now", ON_WORLD, MEMBER_FIELD, push_now},
    {"day", ON_WORLD, MEMBER_FIELD, push_day},
    {"hour", ON_WORLD, MEMBER_FIELD, push_hour},
    {"minute", ON_WORLD, MEMBER_FIELD, push_minute},
    {"part", ON_WORLD, MEMBER_FIELD, push_part},
    {0},
};
