#include "content/lua/order.h"

#include "content/lua/budget.h"
#include "content/lua/freeze.h"
#include "content/lua/sandbox.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
} rank_t;

typedef struct {
    rank_t rank;
    bool is_integer; /* So is a boolean. */
    union {
        lua_Integer integer;
        lua_Number number;
        const char *text; /* The table keeps it alive. */
    };
    size_t size;
} table_key_t;

static table_key_t read_key(lua_State *lua, int index)
{
    table_key_t key = {.rank = RANK_NUMBER};
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        key.rank = RANK_STRING;
        key.text = lua_tolstring(lua, index, &key.size);
    } else if (type == LUA_TBOOLEAN) {
        key = (table_key_t){RANK_BOOLEAN, true, .integer = lua_toboolean(lua, index)};
    } else if (lua_isinteger(lua, index)) {
        key = (table_key_t){RANK_NUMBER, true, .integer = lua_tointeger(lua, index)};
    } else if (type == LUA_TNUMBER) {
        key.number = lua_tonumber(lua, index);
    } else {
        luaL_error(lua, "only keys that are strings, numbers or booleans have an order to go "
                        "through them in; use a name or an id as the key");
    }
    return key;
}

static void push_key(lua_State *lua, const table_key_t *key)
{
    if (key->rank == RANK_STRING) {
        lua_pushlstring(lua, key->text, key->size);
    } else if (key->rank == RANK_BOOLEAN) {
        lua_pushboolean(lua, key->integer != 0);
    } else if (key->is_integer) {
        lua_pushinteger(lua, key->integer);
    } else {
        lua_pushnumber(lua, key->number);
    }
}

static int compare_keys(const void *a, const void *b)
{
    const table_key_t *first = a;
    const table_key_t *second = b;
    if (first->rank != second->rank) {
        return first->rank < second->rank ? -1 : 1;
    }
    if (first->rank == RANK_STRING) {
        int order = memcmp(first->text, second->text, MIN(first->size, second->size));
        return order != 0 ? order : (first->size > second->size) - (first->size < second->size);
    }
    /* A long double holds every integer exactly. */
    long double left = first->is_integer ? (long double)first->integer : first->number;
    long double right = second->is_integer ? (long double)second->integer : second->number;
    return (left > right) - (left < right);
}

static size_t count_keys(lua_State *lua, int table)
{
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    budget_charge_walk(lua, count);
    return count;
}

lua_Integer sandbox_push_keys(lua_State *lua, int index)
{
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    freeze_push_contents(lua, index);
    int table = lua_gettop(lua);
    size_t count = count_keys(lua, table);
    budget_charge_comparisons(lua, count * g_bit_storage(count) / 2);
    table_key_t *keys = lua_newuserdatauv(lua, count * sizeof(*keys), 0);
    size_t filled = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        keys[filled++] = read_key(lua, -2);
    }
    qsort(keys, count, sizeof(*keys), compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_key(lua, &keys[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_replace(lua, table);
    lua_settop(lua, table);
    return (lua_Integer)count;
}

/* Its upvalues are the table, the keys that it had at the start, and how many are done. */
static int step_through_pairs(lua_State *lua)
{
    lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++done) != LUA_TNIL) {
        lua_pushinteger(lua, done);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

int order_pairs(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    freeze_push_contents(lua, 1);
    sandbox_push_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_through_pairs, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

int order_next(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    bool is_first = lua_isnoneornil(lua, 2);
    table_key_t after = is_first ? (table_key_t){0} : read_key(lua, 2);
    freeze_push_contents(lua, 1);
    int table = lua_gettop(lua);
    budget_charge_comparisons(lua, count_keys(lua, table));

    table_key_t least = {0};
    bool has_next = false;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        table_key_t key = read_key(lua, -2);
        if ((is_first || compare_keys(&key, &after) > 0) &&
            (!has_next || compare_keys(&key, &least) < 0)) {
            least = key;
            has_next = true;
        }
    }
    if (!has_next) {
        lua_pushnil(lua);
        return 1;
    }
    push_key(lua, &least);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, table);
    return 2;
}

/* The stack of a sort. */
enum {
    SORT_LIST = 1,
    SORT_COMPARISON,
    SORT_SOURCE,
    SORT_TARGET,
};

static bool comes_before(lua_State *lua, lua_Integer a, lua_Integer b)
{
    budget_charge_comparisons(lua, 2);
    lua_pushvalue(lua, SORT_COMPARISON);
    lua_rawgeti(lua, SORT_SOURCE, a);
    lua_rawgeti(lua, SORT_SOURCE, b);
    bool is_before = false;
    if (lua_isnil(lua, SORT_COMPARISON)) {
        is_before = lua_compare(lua, -2, -1, LUA_OPLT);
    } else {
        lua_call(lua, 2, 1);
        is_before = lua_toboolean(lua, -1);
    }
    lua_settop(lua, SORT_TARGET);
    return is_before;
}

static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = start;
    lua_Integer right = middle;
    for (lua_Integer i = start; i < end; i++) {
        bool takes_right = left == middle || (right < end && comes_before(lua, right, left));
        lua_rawgeti(lua, SORT_SOURCE, takes_right ? right++ : left++);
        lua_rawseti(lua, SORT_TARGET, i);
    }
}

int order_sort(lua_State *lua)
{
    luaL_checktype(lua, SORT_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(lua, SORT_COMPARISON)) {
        luaL_checktype(lua, SORT_COMPARISON, LUA_TFUNCTION);
    }
    lua_settop(lua, SORT_COMPARISON);
    lua_Integer count = luaL_len(lua, SORT_LIST);
    sandbox_charge(lua, (uint64_t)count);
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, SORT_LIST, i);
        lua_rawseti(lua, SORT_SOURCE, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start <= count; start += 2 * width) {
            merge(lua, start, MIN(start + width, count + 1), MIN(start + 2 * width, count + 1));
        }
        lua_insert(lua, SORT_SOURCE);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, SORT_SOURCE, i);
        lua_seti(lua, SORT_LIST, i);
    }
    return 0;
}
