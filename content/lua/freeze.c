#include "content/lua/freeze.h"

#include "content/lua/state.h"
#include "content/lua/upvalues.h"
#include "messages/nearest.h"

#define CONTENTS "__contents"
#define LENGTH "__length"

/* The stack indices of two tables, and how much of the first is filled. */
typedef struct {
    int queue;
    int seen;
    lua_Integer count;
} walk_t;

void freeze_push_contents(lua_State *lua, int index)
{
    if (luaL_getmetafield(lua, index, CONTENTS) == LUA_TNIL) {
        lua_pushvalue(lua, index);
    }
}

const char *freeze_push_suggestion(lua_State *lua, int index, const char *typed)
{
    nearest_t nearest = {.typed = typed};
    lua_Integer count = sandbox_push_keys(lua, index);
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING) {
            nearest_offer(&nearest, lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return nearest.best != NULL ? lua_pushfstring(lua, "; did you mean '%s'?", nearest.best)
                                : lua_pushstring(lua, "");
}

static int refuse_change(lua_State *lua)
{
    return luaL_error(lua, "a table made at the top level is constant; " USE_VARIABLES);
}

static int refuse_library_change(lua_State *lua)
{
    return luaL_error(lua, "'%s' cannot be changed; " USE_VARIABLES,
                      lua_tostring(lua, lua_upvalueindex(1)));
}

static int refuse_missing_field(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING) {
        return 0;
    }
    const char *field = lua_tostring(lua, 2);
    return luaL_error(lua, "'%s' has no '%s'%s", lua_tostring(lua, lua_upvalueindex(1)), field,
                      freeze_push_suggestion(lua, 1, field));
}

static int frozen_length(lua_State *lua)
{
    return luaL_getmetafield(lua, 1, LENGTH) != LUA_TNIL;
}

/* Pops a value into a field of the table below it, unless that has the field. */
static void supply_field(lua_State *lua, const char *name)
{
    bool is_missing = lua_getfield(lua, -2, name) == LUA_TNIL;
    lua_pop(lua, 1);
    if (is_missing) {
        lua_setfield(lua, -2, name);
    } else {
        lua_pop(lua, 1);
    }
}

static void push_copy(lua_State *lua, int table)
{
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

static void push_copy_of_metatable(lua_State *lua, int table)
{
    if (lua_getmetatable(lua, table)) {
        push_copy(lua, lua_gettop(lua));
        lua_remove(lua, -2);
    } else {
        lua_newtable(lua);
    }
}

static void freeze_table(lua_State *lua, int table)
{
    push_copy_of_metatable(lua, table);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, table));
    lua_setfield(lua, -2, LENGTH);
    lua_pushcfunction(lua, frozen_length);
    supply_field(lua, "__len");
    lua_pushcfunction(lua, refuse_change);
    supply_field(lua, "__newindex");

    push_copy(lua, table);
    if (lua_getmetatable(lua, table)) {
        lua_setmetatable(lua, -2);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, CONTENTS);
    lua_setfield(lua, -2, "__index");

    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
    lua_setmetatable(lua, table);
}

static void enqueue(lua_State *lua, walk_t *walk, int index)
{
    int value = lua_absindex(lua, index);
    if (!lua_istable(lua, value) && !lua_isfunction(lua, value)) {
        return;
    }
    const void *address = lua_topointer(lua, value);
    if (lua_rawgetp(lua, walk->seen, address) == LUA_TNIL) {
        lua_pushboolean(lua, true);
        lua_rawsetp(lua, walk->seen, address);
        lua_pushvalue(lua, value);
        lua_rawseti(lua, walk->queue, ++walk->count);
    }
    lua_pop(lua, 1);
}

static void visit_table(lua_State *lua, walk_t *walk, int table)
{
    if (luaL_getmetafield(lua, table, CONTENTS) != LUA_TNIL) {
        return;
    }
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        enqueue(lua, walk, -2);
        enqueue(lua, walk, -1);
    }
    freeze_table(lua, table);
}

static void visit_function(lua_State *lua, walk_t *walk, int function, upvalue_write_t *first)
{
    if (lua_iscfunction(lua, function)) {
        /* Of the library's closures, only iterators hold anything but a light userdata. */
        if (lua_getupvalue(lua, function, 1) != NULL && !lua_islightuserdata(lua, -1)) {
            luaL_error(lua, "the top level keeps an iterator from pairs or gmatch, which would "
                            "remember its place; make it where it is used");
        }
        return;
    }
    upvalues_find_write(lua, function, first);
    for (int i = 1; lua_getupvalue(lua, function, i) != NULL; i++) {
        enqueue(lua, walk, -1);
        lua_pop(lua, 1);
    }
}

/* Functions are passed over if `first` is NULL. */
static void freeze_reachable(lua_State *lua, upvalue_write_t *first)
{
    int root = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    walk_t walk = {.queue = root + 1, .seen = root + 2};
    enqueue(lua, &walk, root);
    for (lua_Integer i = 1; i <= walk.count; i++) {
        if (lua_rawgeti(lua, walk.queue, i) == LUA_TTABLE) {
            visit_table(lua, &walk, lua_gettop(lua));
        } else if (first != NULL) {
            visit_function(lua, &walk, lua_gettop(lua), first);
        }
        lua_settop(lua, walk.seen);
    }
    lua_settop(lua, root);
}

void freeze_script(lua_State *lua)
{
    upvalue_write_t first = {0};
    freeze_reachable(lua, &first);
    if (first.line > 0) {
        luaL_error(lua,
                   CHUNK_NAME
                   ":%d: '%s' outlasts the call, so a function cannot change it; " USE_VARIABLES,
                   first.line, first.name);
    }
}

void freeze_library(lua_State *lua, const char *name)
{
    push_copy_of_metatable(lua, lua_gettop(lua));
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, refuse_missing_field, 1);
    supply_field(lua, "__index");
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, refuse_library_change, 1);
    supply_field(lua, "__newindex");
    lua_setmetatable(lua, -2);
    freeze_reachable(lua, NULL);
}
