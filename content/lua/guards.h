/* Each of these runs before one of Lua's own functions, with its arguments. It charges for the work
 * that the function will do out of the instruction counter's sight, or refuses it. */
#pragma once

#include <lua.h>

/* For a function that reads each of its arguments once. */
void guard_bytes(lua_State *lua);

/* For one that gives a value for each byte of a string from `i` to `j`. */
void guard_slice(lua_State *lua);

void guard_repeat(lua_State *lua);

/* Also keeps addresses out of the result. */
void guard_format(lua_State *lua);

void guard_concat(lua_State *lua);
void guard_insert(lua_State *lua);
void guard_remove(lua_State *lua);
void guard_move(lua_State *lua);
void guard_unpack(lua_State *lua);
