/* The API's saved variables and timers. */
#include "actors/scripts/handle.h"
#include "actors/scripts/timers.h"
#include "actors/scripts/values.h"
#include "actors/variables/variables.h"
#include "actors/world/commons.h"
#include "messages/duration.h"

#include <math.h>
#include <string.h>

#define DELAY_MAX_MS (INT64_C(3650) * 24 * 60 * 60 * 1000)

enum {
    LOOKUP_INSTRUCTIONS = 20,
};

/* Its units are parted and joined, so what one of them kept would be copied or lost. */
static void refuse_stack(lua_State *lua, const owner_t *owner)
{
    const entity_t *entity = owner->entity;
    if (owner->kind == ON_ITEM && (entity->def == NULL || entity->def->stackable)) {
        luaL_error(lua, "a stackable item keeps no variables or timers; use its holder's");
    }
}

static Warren__Variable__Scope scope_of(const owner_t *owner)
{
    if (owner->entity != NULL) {
        return WARREN__VARIABLE__SCOPE__PLAYER;
    }
    return owner->kind == ON_WORLD ? WARREN__VARIABLE__SCOPE__WORLD : WARREN__VARIABLE__SCOPE__ROOM;
}

static void push_variable(lua_State *lua, const owner_t *owner, const char *key)
{
    sandbox_charge(lua, LOOKUP_INSTRUCTIONS);
    const Warren__Variable *variable =
        variables_get(owner->room, owner->entity, scope_of(owner), key, owner->step);
    switch (variable != NULL ? variable->value_case : WARREN__VARIABLE__VALUE__NOT_SET) {
    case WARREN__VARIABLE__VALUE_FLAG:
        lua_pushboolean(lua, variable->flag);
        break;
    case WARREN__VARIABLE__VALUE_INTEGER:
        lua_pushinteger(lua, variable->integer);
        break;
    case WARREN__VARIABLE__VALUE_REAL:
        lua_pushnumber(lua, variable->real);
        break;
    case WARREN__VARIABLE__VALUE_TEXT:
        lua_pushstring(lua, variable->text);
        break;
    default:
        lua_pushnil(lua);
    }
}

static int get(lua_State *lua, const owner_t *owner)
{
    lua_settop(lua, 2);
    push_variable(lua, owner, values_name(lua, owner->call, 1));
    if (lua_isnil(lua, -1)) {
        lua_pushvalue(lua, 2);
    }
    return 1;
}

static void read_value(lua_State *lua, call_t *call, Warren__Variable *variable)
{
    int type = lua_type(lua, 2);
    if (type == LUA_TBOOLEAN) {
        variable->value_case = WARREN__VARIABLE__VALUE_FLAG;
        variable->flag = lua_toboolean(lua, 2);
    } else if (lua_isinteger(lua, 2)) {
        variable->value_case = WARREN__VARIABLE__VALUE_INTEGER;
        variable->integer = lua_tointeger(lua, 2);
    } else if (type == LUA_TNUMBER) {
        variable->value_case = WARREN__VARIABLE__VALUE_REAL;
        variable->real = lua_tonumber(lua, 2);
        luaL_argcheck(lua, isfinite(variable->real), 2, "the number must be finite");
    } else if (type == LUA_TSTRING) {
        variable->value_case = WARREN__VARIABLE__VALUE_TEXT;
        variable->text = values_text(lua, call, 2);
        if (strlen(variable->text) > COMMONS_TEXT_BYTES_MAX) {
            luaL_error(lua, "set: a variable holds at most %d bytes", COMMONS_TEXT_BYTES_MAX);
        }
    } else if (type != LUA_TNIL) {
        luaL_typeerror(lua, 2, "boolean, number, string or nil");
    }
}

static int set(lua_State *lua, const owner_t *owner)
{
    Warren__Variable variable = WARREN__VARIABLE__INIT;
    variable.key = values_name(lua, owner->call, 1);
    read_value(lua, owner->call, &variable);
    refuse_stack(lua, owner);
    push_variable(lua, owner, variable.key);
    bool is_same = lua_rawequal(lua, 2, -1) && lua_isinteger(lua, 2) == lua_isinteger(lua, -1);
    /* What the room reads of the world's may be out of date. */
    if (is_same && owner->kind != ON_WORLD) {
        return 0;
    }
    if (!variables_store(owner->room, owner->entity, scope_of(owner), &variable, owner->step)) {
        return luaL_error(lua, "set: the %s has too many variables", handle_kind_name(owner->kind));
    }
    return 0;
}

static int64_t read_delay_ms(lua_State *lua, call_t *call)
{
    double delay_ms = 0;
    if (lua_type(lua, 2) == LUA_TSTRING) {
        int64_t parsed_ms = 0;
        luaL_argcheck(lua, duration_parse(values_name(lua, call, 2), &parsed_ms, NULL), 2,
                      "not a duration such as 500ms, 30s or 1h30m");
        delay_ms = (double)parsed_ms;
    } else {
        delay_ms = round(luaL_checknumber(lua, 2) * MS_PER_SECOND);
    }
    luaL_argcheck(lua, delay_ms >= TIMER_DELAY_MIN_MS && delay_ms <= (double)DELAY_MAX_MS, 2,
                  "must be from 100ms to 3650d");
    return (int64_t)delay_ms;
}

static int start_timer(lua_State *lua, const owner_t *owner, bool repeats)
{
    const char *kind = handle_kind_name(owner->kind);
    Warren__ScriptTimer timer = WARREN__SCRIPT_TIMER__INIT;
    timer.name = values_name(lua, owner->call, 1);
    int64_t delay_ms = read_delay_ms(lua, owner->call);
    refuse_stack(lua, owner);
    if (!script_has_hook(call_script_of(owner->room, owner->entity), HOOK_TIMER)) {
        return luaL_error(lua, "the %s has no script with on_timer, so its timer would do nothing",
                          kind);
    }
    if (repeats) {
        RECORD_SET(&timer, every_ms, delay_ms);
    }
    RECORD_SET(&timer, unattended, call_unattended(owner->call));
    if (!timers_set(owner->room, owner->entity, timer, delay_ms, owner->step)) {
        return luaL_error(lua, "the %s has %d timers, which is the most", kind, TIMERS_MAX);
    }
    return 0;
}

static int after(lua_State *lua, const owner_t *owner)
{
    return start_timer(lua, owner, false);
}

static int every(lua_State *lua, const owner_t *owner)
{
    return start_timer(lua, owner, true);
}

static int cancel(lua_State *lua, const owner_t *owner)
{
    const char *name = values_name(lua, owner->call, 1);
    lua_pushboolean(lua, timers_cancel(owner->room, owner->entity, name, owner->step));
    return 1;
}

static int time_left(lua_State *lua, const owner_t *owner)
{
    const char *name = values_name(lua, owner->call, 1);
    const Warren__ScriptTimer *timer = timers_find(owner->room, owner->entity, name);
    if (timer == NULL) {
        lua_pushnil(lua);
    } else {
        int64_t now_ms = owner->step->now_ms;
        lua_pushnumber(lua, (lua_Number)(MAX(timer->due_at_ms, now_ms) - now_ms) / MS_PER_SECOND);
    }
    return 1;
}

const member_t memory_members[] = {
    {"get", ON_WORLD | ON_ROOM | ON_ENTITY, MEMBER_QUERY, get},
    {"set", ON_WORLD | ON_ROOM | ON_ENTITY, MEMBER_CHANGE, set},
    {"after", ON_ROOM | ON_THING, MEMBER_CHANGE, after},
    {"every", ON_ROOM | ON_THING, MEMBER_CHANGE, every},
    {"cancel", ON_ROOM | ON_THING, MEMBER_CHANGE, cancel},
    {"time_left", ON_ROOM | ON_THING, MEMBER_QUERY, time_left},
    {0},
};
