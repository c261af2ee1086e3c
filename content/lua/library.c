#include "content/lua/library.h"

#include "content/lua/declaration.h"
#include "content/lua/freeze.h"
#include "content/lua/guards.h"
#include "content/lua/matching.h"
#include "content/lua/order.h"
#include "content/lua/state.h"

#include <lualib.h>

enum {
    HALF_FRACTION_BITS = 26
};

/* With only a name, it is Lua's own. A list ends with a row that has none. */
typedef struct {
    const char *name;
    void (*guard)(lua_State *lua); /* Runs before Lua's own. */
    lua_CFunction replacement;
} export_t;

const char *sandbox_push_text(lua_State *lua, int index, size_t *size)
{
    int type = lua_type(lua, index);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
        return luaL_tolstring(lua, index, size);
    }
    if (!luaL_callmeta(lua, index, "__tostring")) {
        lua_pushstring(lua, lua_typename(lua, type));
    }
    return luaL_checklstring(lua, -1, size);
}

static int to_text(lua_State *lua)
{
    luaL_checkany(lua, 1);
    sandbox_push_text(lua, 1, NULL);
    return 1;
}

/* Catches a script's errors, but not the end of its budget. */
static int call_protected(lua_State *lua)
{
    luaL_checkany(lua, 1);
    bool succeeded = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, 2, NULL);
    budget_enforce(lua);
    lua_pushboolean(lua, succeeded);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static uint32_t draw(lua_State *lua, uint32_t bound)
{
    const sandbox_t *sandbox = sandbox_of(lua);
    if (sandbox->frame->call == NULL) {
        luaL_error(lua, "math.random cannot be used at the top level, which must always give the "
                        "same constants; use it inside a hook or a verb");
    }
    return sandbox->host->draw(sandbox_data(lua), bound);
}

static int draw_random(lua_State *lua)
{
    if (lua_gettop(lua) == 0) {
        const uint32_t half = 1U << HALF_FRACTION_BITS;
        lua_Number low = (lua_Number)draw(lua, half) / half;
        lua_pushnumber(lua, (draw(lua, half) + low) / half);
        return 1;
    }
    int last = MIN(lua_gettop(lua), 2);
    lua_Integer least = last == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer most = luaL_checkinteger(lua, last);
    luaL_argcheck(lua, least <= most, last, "interval is empty");
    lua_Unsigned span = (lua_Unsigned)most - (lua_Unsigned)least;
    luaL_argcheck(lua, span < UINT32_MAX, last, "interval is too large");
    lua_pushinteger(lua, least + draw(lua, (uint32_t)span + 1));
    return 1;
}

static const export_t base_exports[] = {
    {.name = "assert", .guard = guard_bytes},
    {.name = "error", .guard = guard_bytes},
    {.name = "ipairs"},
    {.name = "next", .replacement = order_next},
    {.name = "pairs", .replacement = order_pairs},
    {.name = "pcall", .replacement = call_protected},
    {.name = "select"},
    {.name = "tonumber", .guard = guard_bytes},
    {.name = "tostring", .replacement = to_text},
    {.name = "type"},
    {.name = "verb", .replacement = declaration_of_verb},
    {.name = "_VERSION"},
    {0},
};

static const export_t string_exports[] = {
    {.name = "byte", .guard = guard_slice},
    {.name = "char", .guard = guard_bytes},
    {.name = "find", .replacement = matching_find},
    {.name = "format", .guard = guard_format},
    {.name = "gmatch", .replacement = matching_gmatch},
    {.name = "gsub", .replacement = matching_gsub},
    {.name = "len"},
    {.name = "lower", .guard = guard_bytes},
    {.name = "match", .replacement = matching_match},
    {.name = "rep", .guard = guard_repeat},
    {.name = "reverse", .guard = guard_bytes},
    {.name = "sub"},
    {.name = "upper", .guard = guard_bytes},
    {0},
};

/* Arithmetic on a string reads it as a number. */
static const export_t string_metamethods[] = {
    {.name = "__add", .guard = guard_bytes},
    {.name = "__sub", .guard = guard_bytes},
    {.name = "__mul", .guard = guard_bytes},
    {.name = "__div", .guard = guard_bytes},
    {.name = "__idiv", .guard = guard_bytes},
    {.name = "__mod", .guard = guard_bytes},
    {.name = "__pow", .guard = guard_bytes},
    {.name = "__unm", .guard = guard_bytes},
    {0},
};

static const export_t table_exports[] = {
    {.name = "concat", .guard = guard_concat}, {.name = "insert", .guard = guard_insert},
    {.name = "move", .guard = guard_move},     {.name = "pack"},
    {.name = "remove", .guard = guard_remove}, {.name = "sort", .replacement = order_sort},
    {.name = "unpack", .guard = guard_unpack}, {0},
};

static const export_t math_exports[] = {
    {.name = "abs"},
    {.name = "acos"},
    {.name = "asin"},
    {.name = "atan"},
    {.name = "ceil"},
    {.name = "cos"},
    {.name = "deg"},
    {.name = "exp"},
    {.name = "floor"},
    {.name = "fmod"},
    {.name = "huge"},
    {.name = "log"},
    {.name = "max", .guard = guard_bytes},
    {.name = "maxinteger"},
    {.name = "min", .guard = guard_bytes},
    {.name = "mininteger"},
    {.name = "modf"},
    {.name = "pi"},
    {.name = "rad"},
    {.name = "random", .replacement = draw_random},
    {.name = "sin"},
    {.name = "sqrt"},
    {.name = "tan"},
    {.name = "tointeger"},
    {.name = "type"},
    {.name = "ult"},
    {0},
};

static const export_t utf8_exports[] = {
    {.name = "char", .guard = guard_bytes},
    {.name = "charpattern"},
    {.name = "codepoint", .guard = guard_slice},
    {.name = "codes", .guard = guard_bytes},
    {.name = "len", .guard = guard_bytes},
    {.name = "offset", .guard = guard_bytes},
    {0},
};

/* Its upvalues are its export_t and Lua's own function. That runs in this very frame, so that its
 * errors give the name that the script used. */
static int call_guarded(lua_State *lua)
{
    const export_t *row = lua_touserdata(lua, lua_upvalueindex(1));
    row->guard(lua);
    return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
}

/* Replaces the table at the top of the stack with one that has only the exports. */
static void keep_only(lua_State *lua, const export_t *exports)
{
    int original = lua_gettop(lua);
    lua_newtable(lua);
    for (const export_t *row = exports; row->name != NULL; row++) {
        if (row->replacement != NULL) {
            lua_pushcfunction(lua, row->replacement);
        } else if (row->guard != NULL) {
            lua_pushlightuserdata(lua, (void *)row);
            lua_getfield(lua, original, row->name);
            lua_pushcclosure(lua, call_guarded, 2);
        } else {
            lua_getfield(lua, original, row->name);
        }
        lua_setfield(lua, -2, row->name);
    }
    lua_remove(lua, original);
}

static void push_exports(lua_State *lua, lua_CFunction open, const export_t *exports)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    keep_only(lua, exports);
}

static void add_library(lua_State *lua, const char *name, lua_CFunction open,
                        const export_t *exports)
{
    push_exports(lua, open, exports);
    freeze_library(lua, name);
    lua_setfield(lua, -2, name);
}

static void set_string_methods(lua_State *lua)
{
    int globals = lua_gettop(lua);
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    keep_only(lua, string_metamethods);
    lua_getfield(lua, globals, LUA_STRLIBNAME);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_settop(lua, globals);
}

/* Lua makes a metatable for its first large buffer. No script should pay for that. */
static void make_first_buffer(lua_State *lua)
{
    luaL_Buffer buffer;
    luaL_buffinitsize(lua, &buffer, 2 * sizeof(buffer));
    luaL_pushresult(&buffer);
    lua_pop(lua, 1);
}

void library_push(lua_State *lua)
{
    push_exports(lua, luaopen_base, base_exports);
    add_library(lua, LUA_STRLIBNAME, luaopen_string, string_exports);
    add_library(lua, LUA_TABLIBNAME, luaopen_table, table_exports);
    add_library(lua, LUA_MATHLIBNAME, luaopen_math, math_exports);
    add_library(lua, LUA_UTF8LIBNAME, luaopen_utf8, utf8_exports);
    set_string_methods(lua);
    make_first_buffer(lua);
}
