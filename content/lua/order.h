/* `pairs`, `next` and `table.sort`, with results that never differ between runs.
 *
 * Keys come in this order: numbers rising, strings by their bytes, false, true. Other keys could
 * only be ordered by their addresses, and are refused. */
#pragma once

#include <lua.h>

int order_pairs(lua_State *lua);
int order_next(lua_State *lua);

/* Stable, and safe with any comparison. */
int order_sort(lua_State *lua);
