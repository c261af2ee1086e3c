#include "content/lua/guards.h"

#include "content/lua/budget.h"
#include "content/lua/sandbox.h"

#include <string.h>

#define FORMAT_MODIFIERS "-+ #.0123456789"

enum {
    CONVERSION_INSTRUCTIONS = 16, /* Lua allows widths and precisions of up to 99. */
    MOVES_PER_INSTRUCTION = 2,
};

/* How many there are from `first` to `last`, short of overflow. */
static uint64_t span(lua_Integer first, lua_Integer last)
{
    return first > last ? 0 : MIN((uint64_t)last - (uint64_t)first, UINT32_MAX) + 1;
}

static lua_Integer list_length(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

static void charge_values(lua_State *lua, uint64_t count)
{
    if (count > SCRIPT_VALUES_MAX) {
        budget_exceed(lua, OVERRUN_VALUES);
    }
    sandbox_charge(lua, count);
}

void guard_bytes(lua_State *lua)
{
    int count = lua_gettop(lua);
    uint64_t bytes = 0;
    for (int i = 1; i <= count; i++) {
        bytes += lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0;
    }
    sandbox_charge(lua, (uint64_t)count + bytes / BYTES_PER_INSTRUCTION);
}

void guard_slice(lua_State *lua)
{
    size_t size = 0;
    luaL_checklstring(lua, 1, &size);
    lua_Integer length = (lua_Integer)size;
    lua_Integer first = luaL_optinteger(lua, 2, 1);
    lua_Integer last = luaL_optinteger(lua, 3, first);
    first += first < 0 ? length + 1 : 0;
    last += last < 0 ? length + 1 : 0;
    charge_values(lua, span(MAX(first, 1), MIN(last, length)));
}

void guard_repeat(lua_State *lua)
{
    size_t size = 0;
    size_t separator_size = 0;
    luaL_checklstring(lua, 1, &size);
    uint64_t count = span(1, luaL_checkinteger(lua, 2));
    luaL_optlstring(lua, 3, "", &separator_size);
    if (count > 0 && count * size + (count - 1) * separator_size > SCRIPT_STRING_KIB_MAX << 10) {
        budget_exceed(lua, OVERRUN_STRING);
    }
    sandbox_charge(lua, count / MOVES_PER_INSTRUCTION);
}

void guard_format(lua_State *lua)
{
    size_t size = 0;
    const char *at = luaL_checklstring(lua, 1, &size);
    const char *end = at + size;
    int argument = 1;
    while (at < end && (at = memchr(at, '%', (size_t)(end - at))) != NULL) {
        at += 1 + strspn(at + 1, FORMAT_MODIFIERS);
        if (*at == 'p') {
            luaL_error(lua, "'%%p' is not available: an address differs from run to run");
        }
        argument += *at != '%';
        if (*at == 's' && argument <= lua_gettop(lua)) {
            sandbox_push_text(lua, argument, NULL);
            lua_replace(lua, argument);
        }
        at += at < end;
    }
    sandbox_charge(lua, (uint64_t)(argument - 1) * CONVERSION_INSTRUCTIONS);
    guard_bytes(lua);
}

void guard_concat(lua_State *lua)
{
    lua_Integer length = list_length(lua);
    sandbox_charge(lua, span(luaL_optinteger(lua, 3, 1), luaL_optinteger(lua, 4, length)));
}

/* A few keys that are far apart can give a table a huge length. */
static void charge_shift(lua_State *lua)
{
    lua_Integer length = list_length(lua);
    lua_Integer position = luaL_optinteger(lua, 2, length);
    sandbox_charge(lua, position < 1 ? 0 : span(position, length) / MOVES_PER_INSTRUCTION);
}

void guard_insert(lua_State *lua)
{
    if (lua_gettop(lua) > 2) {
        charge_shift(lua);
    }
}

void guard_remove(lua_State *lua)
{
    charge_shift(lua);
}

void guard_move(lua_State *lua)
{
    lua_Integer first = luaL_checkinteger(lua, 2);
    sandbox_charge(lua, span(first, luaL_checkinteger(lua, 3)));
}

void guard_unpack(lua_State *lua)
{
    lua_Integer length = list_length(lua);
    charge_values(lua, span(luaL_optinteger(lua, 2, 1), luaL_optinteger(lua, 3, length)));
}
