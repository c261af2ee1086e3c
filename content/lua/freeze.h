/* Makes tables read-only in place: the contents move to a hidden table, behind a metatable. */
#pragma once

#include <lua.h>

/* Freezes the table at the top of the stack, and all that its tables and functions can reach.
 * Raises an error if one of those functions could keep state. A table's own `__newindex` stays, and
 * so does its `__index`, for the keys that it lacks. */
void freeze_script(lua_State *lua);

/* Freezes the table at the top of the stack and those in it, as a library that scripts know by
 * `name`. */
void freeze_library(lua_State *lua, const char *name);

/* Pushes the table that holds the contents of the one at `index`: itself, unless it is frozen. */
void freeze_push_contents(lua_State *lua, int index);

/* Pushes "; did you mean 'KEY'?" for the table's key that is nearest to `typed`, or else "". */
const char *freeze_push_suggestion(lua_State *lua, int index, const char *typed);
