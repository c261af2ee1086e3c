/* Values on their way between Lua and the game. Each reader raises an error for what does not fit,
 * and its result lasts for the step. */
#pragma once

#include "actors/scripts/call.h"

enum {
    SCRIPT_TEXT_BYTES_MAX = 8192,
    SCRIPT_NAME_BYTES_MAX = 128,
    SCRIPT_DATA_BYTES_MAX = 8192, /* As JSON. */
    SCRIPT_DATA_DEPTH_MAX = 16,
};

/* One line of valid UTF-8, with no control characters. */
char *values_text(lua_State *lua, call_t *call, int index);

/* A key, a topic or an id. Unlike a text it is never mended, as two could then become one. */
char *values_name(lua_State *lua, call_t *call, int index);

lua_Integer values_integer(lua_State *lua, int index, lua_Integer least, lua_Integer most);

/* A boolean, a number, a string or a table of such, as JSON. NULL for nil. */
char *values_json(lua_State *lua, call_t *call, int index);

/* Pushes nil for NULL, and for what is not JSON. */
void values_push_json(lua_State *lua, call_t *call, const char *json);

/* Pushes the name of an enum's value in lower case, or nil if it has none. */
void values_push_enum(lua_State *lua, const ProtobufCEnumDescriptor *descriptor, int value);
