#include "actors/scripts/values.h"

#include "messages/text.h"

#include <math.h>
#include <string.h>

enum {
    VALUE_INSTRUCTIONS = 10,
    STACK_PER_LEVEL = 8,
};

static char *clean(lua_State *lua, call_t *call, const char *text, size_t size)
{
    if (size > SCRIPT_TEXT_BYTES_MAX) {
        luaL_error(lua, "a text can be at most %d bytes", SCRIPT_TEXT_BYTES_MAX);
    }
    sandbox_charge(lua, size);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    return step_keep(call->step, text_clean_line(valid));
}

char *values_text(lua_State *lua, call_t *call, int index)
{
    size_t size = 0;
    const char *text = luaL_checklstring(lua, index, &size);
    return clean(lua, call, text, size);
}

char *values_name(lua_State *lua, call_t *call, int index)
{
    size_t size = 0;
    const char *text = luaL_checklstring(lua, index, &size);
    char *name = size <= SCRIPT_NAME_BYTES_MAX ? clean(lua, call, text, size) : NULL;
    if (name == NULL || size == 0 || strcmp(name, text) != 0) {
        luaL_argerror(
            lua, index,
            lua_pushfstring(lua, "must be plain text of 1 to %d bytes", SCRIPT_NAME_BYTES_MAX));
    }
    return name;
}

lua_Integer values_integer(lua_State *lua, int index, lua_Integer least, lua_Integer most)
{
    lua_Integer number = luaL_checkinteger(lua, index);
    if (number < least || number > most) {
        luaL_argerror(lua, index, lua_pushfstring(lua, "must be from %I to %I", least, most));
    }
    return number;
}

static void write_string(lua_State *lua, call_t *call, int index)
{
    const char *text = values_text(lua, call, index);
    g_string_append_c(call->json_out, '"');
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\') {
            g_string_append_c(call->json_out, '\\');
        }
        g_string_append_c(call->json_out, *text);
    }
    g_string_append_c(call->json_out, '"');
}

static void write_number(lua_State *lua, GString *out)
{
    if (lua_isinteger(lua, -1)) {
        g_string_append_printf(out, LUA_INTEGER_FMT, lua_tointeger(lua, -1));
        return;
    }
    if (!isfinite(lua_tonumber(lua, -1))) {
        luaL_error(lua, "data cannot hold a number that is not finite");
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_dtostr(digits, sizeof digits, lua_tonumber(lua, -1)));
    if (strpbrk(digits, ".e") == NULL) {
        g_string_append(out, ".0");
    }
}

static void write_value(lua_State *lua, call_t *call, unsigned depth);

/* A list has the keys from 1 to its length. Any other table must have strings for keys. */
static void write_table(lua_State *lua, call_t *call, unsigned depth)
{
    int table = lua_gettop(lua);
    lua_Integer count = sandbox_push_keys(lua, table);
    bool is_list = count > 0 && luaL_len(lua, table) == count;
    g_string_append_c(call->json_out, is_list ? '[' : '{');
    for (lua_Integer i = 1; i <= count; i++) {
        g_string_append(call->json_out, i > 1 ? "," : "");
        if (is_list) {
            lua_pushinteger(lua, i);
        } else if (lua_rawgeti(lua, table + 1, i) == LUA_TSTRING) {
            write_string(lua, call, lua_gettop(lua));
            g_string_append_c(call->json_out, ':');
        } else {
            luaL_error(lua, "a table in data must be a list, or have only strings for keys");
        }
        lua_gettable(lua, table);
        write_value(lua, call, depth + 1);
    }
    g_string_append_c(call->json_out, is_list ? ']' : '}');
    lua_pop(lua, 1);
}

/* Pops the value. */
static void write_value(lua_State *lua, call_t *call, unsigned depth)
{
    if (depth > SCRIPT_DATA_DEPTH_MAX) {
        luaL_error(lua, "data nests at most %d deep", SCRIPT_DATA_DEPTH_MAX);
    }
    luaL_checkstack(lua, STACK_PER_LEVEL, NULL);
    sandbox_charge(lua, VALUE_INSTRUCTIONS);
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        g_string_append(call->json_out, lua_toboolean(lua, -1) ? "true" : "false");
        break;
    case LUA_TNUMBER:
        write_number(lua, call->json_out);
        break;
    case LUA_TSTRING:
        write_string(lua, call, lua_gettop(lua));
        break;
    case LUA_TTABLE:
        write_table(lua, call, depth);
        break;
    default:
        luaL_error(lua, "data holds only booleans, numbers, strings and tables; for a player or "
                        "a thing, use its id");
    }
    if (call->json_out->len > SCRIPT_DATA_BYTES_MAX) {
        luaL_error(lua, "data can be at most %d bytes, as JSON", SCRIPT_DATA_BYTES_MAX);
    }
    lua_pop(lua, 1);
}

char *values_json(lua_State *lua, call_t *call, int index)
{
    if (lua_isnoneornil(lua, index)) {
        return NULL;
    }
    if (call->json_out == NULL) {
        call->json_out = g_string_new(NULL);
    }
    g_string_truncate(call->json_out, 0);
    lua_pushvalue(lua, index);
    write_value(lua, call, 0);
    return arena_strdup(call->step->scratch, call->json_out->str);
}

static void push_value(lua_State *lua, json_t *json)
{
    luaL_checkstack(lua, STACK_PER_LEVEL, NULL);
    if (json_is_object(json)) {
        lua_newtable(lua);
        for (void *at = json_object_iter(json); at != NULL; at = json_object_iter_next(json, at)) {
            push_value(lua, json_object_iter_value(at));
            lua_setfield(lua, -2, json_object_iter_key(at));
        }
    } else if (json_is_array(json)) {
        lua_newtable(lua);
        for (size_t i = 0; i < json_array_size(json); i++) {
            push_value(lua, json_array_get(json, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_integer(json)) {
        lua_pushinteger(lua, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(lua, json_real_value(json));
    } else if (json_is_boolean(json)) {
        lua_pushboolean(lua, json_is_true(json));
    } else {
        lua_pushstring(lua, json_string_value(json));
    }
}

void values_push_json(lua_State *lua, call_t *call, const char *json)
{
    json_decref(call->json_in);
    call->json_in = json != NULL ? json_loads(json, JSON_DECODE_ANY, NULL) : NULL;
    push_value(lua, call->json_in);
}

void values_push_enum(lua_State *lua, const ProtobufCEnumDescriptor *descriptor, int value)
{
    const call_t *call = sandbox_data(lua);
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(descriptor, value);
    lua_pushstring(lua,
                   known != NULL ? step_keep(call->step, g_ascii_strdown(known->name, -1)) : NULL);
}
