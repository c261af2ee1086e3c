/* The part of Lua's standard library that scripts may use. */
#pragma once

#include <lua.h>

/* Pushes a table of those globals, and gives strings their methods. Once for each state. */
void library_push(lua_State *lua);
