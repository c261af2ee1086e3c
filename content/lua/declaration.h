/* `verb{name = "dig", usage = "dig", help = "Dig here.", run = function(player, text) end}` */
#pragma once

#include <lua.h>

int declaration_of_verb(lua_State *lua);
