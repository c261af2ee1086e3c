#include "actors/scripts/handle.h"

#include <string.h>

#define HANDLE_TYPE "handle"

enum {
    CHANGE_INSTRUCTIONS = 200, /* What any function that changes or tells something counts as. */
};

typedef enum {
    NAMES_WORLD,
    NAMES_ROOM,
    NAMES_SELF,
    NAMES_ENTITY,
} referent_t;

/* An entity stays readable until its message is handled, so it outlasts the call. */
typedef struct {
    referent_t referent;
    entity_t *entity;
    uint64_t serial; /* Of the call that was given the entity. */
} handle_t;

const member_t *const handle_tables[] = {
    facts_members, surroundings_members, words_members, goods_members,
    deeds_members, memory_members,       NULL,
};

const char *handle_kind_name(owner_kind_t kind)
{
    switch (kind) {
    case ON_WORLD:
        return "world";
    case ON_ROOM:
        return "room";
    case ON_PLAYER:
        return "player";
    case ON_CREATURE:
        return "creature";
    default:
        return "item";
    }
}

static owner_kind_t kind_of(const entity_t *entity)
{
    if (entity == NULL) {
        return ON_ROOM;
    }
    if (entity_is_item(entity)) {
        return ON_ITEM;
    }
    return entity_is_player(entity) ? ON_PLAYER : ON_CREATURE;
}

static owner_t resolve(lua_State *lua, const handle_t *handle)
{
    call_t *call = sandbox_data(lua);
    if (handle->referent == NAMES_ENTITY && handle->serial != call->serial) {
        luaL_error(lua, "this was kept from an earlier call; save its id, and use room.find");
    }
    entity_t *entity = handle->referent == NAMES_SELF ? call->cue->self : handle->entity;
    owner_kind_t kind = handle->referent == NAMES_WORLD ? ON_WORLD : kind_of(entity);
    return (owner_t){call, call->room, call->step, kind, entity};
}

static owner_t owner_at(lua_State *lua, int index)
{
    return resolve(lua, luaL_checkudata(lua, index, HANDLE_TYPE));
}

static bool is_handle_of(lua_State *lua, int index, const owner_t *owner)
{
    const handle_t *handle = luaL_testudata(lua, index, HANDLE_TYPE);
    if (handle == NULL) {
        return false;
    }
    owner_t other = resolve(lua, handle);
    return other.kind == owner->kind && other.entity == owner->entity;
}

/* Its upvalues are the handle and the member. */
static int call_member(lua_State *lua)
{
    owner_t owner = resolve(lua, lua_touserdata(lua, lua_upvalueindex(1)));
    const member_t *member = lua_touserdata(lua, lua_upvalueindex(2));
    const char *kind = handle_kind_name(owner.kind);
    if (is_handle_of(lua, 1, &owner)) {
        return luaL_error(lua, "write %s.%s(...) with a dot, not a colon", kind, member->name);
    }
    if (member->kind == MEMBER_CHANGE && owner.entity != NULL && owner.entity->is_gone) {
        return luaL_error(lua, "%s: the %s is gone; check its 'gone' first", member->name, kind);
    }
    if (member->kind != MEMBER_QUERY) {
        sandbox_charge(lua, CHANGE_INSTRUCTIONS + owner.room->awake.length);
        call_begin_changes(owner.call);
    }
    return member->run(lua, &owner);
}

static const member_t *find_member(const char *name, owner_kind_t kind)
{
    for (const member_t *const *table = handle_tables; *table != NULL; table++) {
        for (const member_t *member = *table; member->name != NULL; member++) {
            if ((member->owners & kind) != 0 && strcmp(member->name, name) == 0) {
                return member;
            }
        }
    }
    return NULL;
}

static int refuse_unknown_member(lua_State *lua, const char *name, owner_kind_t kind)
{
    luaL_Buffer known;
    luaL_buffinit(lua, &known);
    for (const member_t *const *table = handle_tables; *table != NULL; table++) {
        for (const member_t *member = *table; member->name != NULL; member++) {
            if ((member->owners & kind) != 0) {
                luaL_addstring(&known, luaL_bufflen(&known) > 0 ? ", " : "");
                luaL_addstring(&known, member->name);
            }
        }
    }
    luaL_pushresult(&known);
    return luaL_error(lua, "the %s has no '%s'; it has %s", handle_kind_name(kind), name,
                      lua_tostring(lua, -1));
}

static int read_member(lua_State *lua)
{
    owner_t owner = owner_at(lua, 1);
    const char *name =
        lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : sandbox_push_text(lua, 2, NULL);
    const member_t *member = find_member(name, owner.kind);
    if (member == NULL) {
        return refuse_unknown_member(lua, name, owner.kind);
    }
    if (member->kind == MEMBER_FIELD) {
        return member->run(lua, &owner);
    }
    lua_pushvalue(lua, 1);
    lua_pushlightuserdata(lua, (void *)member);
    lua_pushcclosure(lua, call_member, 2);
    return 1;
}

static int refuse_assignment(lua_State *lua)
{
    const char *kind = handle_kind_name(owner_at(lua, 1).kind);
    return luaL_error(lua, "the %s's fields cannot be assigned; to save a value, use %s.set", kind,
                      kind);
}

static int compare(lua_State *lua)
{
    owner_t first = owner_at(lua, 1);
    lua_pushboolean(lua, is_handle_of(lua, 2, &first));
    return 1;
}

static int spell(lua_State *lua)
{
    owner_t owner = owner_at(lua, 1);
    lua_pushstring(lua,
                   owner.entity != NULL ? owner.entity->record->id : handle_kind_name(owner.kind));
    return 1;
}

static void push_handle(lua_State *lua, handle_t handle)
{
    *(handle_t *)lua_newuserdatauv(lua, sizeof handle, 0) = handle;
    luaL_setmetatable(lua, HANDLE_TYPE);
}

void handle_push(lua_State *lua, entity_t *entity)
{
    const call_t *call = sandbox_data(lua);
    if (entity == NULL) {
        lua_pushnil(lua);
    } else {
        push_handle(lua, (handle_t){NAMES_ENTITY, entity, call->serial});
    }
}

entity_t *handle_optional(lua_State *lua, int index, unsigned kinds)
{
    if (lua_isnoneornil(lua, index)) {
        return NULL;
    }
    owner_t owner = owner_at(lua, index);
    if (owner.entity == NULL || (owner.kind & kinds) == 0) {
        luaL_typeerror(lua, index, kinds == ON_PLAYER ? "player" : "player or creature");
        return NULL;
    }
    luaL_argcheck(lua, !owner.entity->is_gone, index, "it is gone");
    return owner.entity;
}

void handle_install(lua_State *lua)
{
    static const luaL_Reg events[] = {
        {"__index", read_member},
        {"__newindex", refuse_assignment},
        {"__eq", compare},
        {"__tostring", spell},
        {NULL, NULL},
    };
    static const char *const globals[] = {
        [NAMES_WORLD] = "world", [NAMES_ROOM] = "room", [NAMES_SELF] = "self"};
    luaL_newmetatable(lua, HANDLE_TYPE);
    luaL_setfuncs(lua, events, 0);
    lua_pop(lua, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(globals); i++) {
        push_handle(lua, (handle_t){.referent = (referent_t)i});
        sandbox_set_global(lua, globals[i]);
    }
}
