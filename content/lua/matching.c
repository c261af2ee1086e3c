#include "content/lua/matching.h"

#include "content/lua/budget.h"
#include "content/lua/pattern.h"
#include "content/lua/sandbox.h"

#include <string.h>

#define SPECIAL_CHARACTERS "^$*+?.([%-"

/* Arguments, and the upvalues of gmatch's iterator. */
enum {
    SUBJECT = 1,
    PATTERN = 2,
    START = 3,
    REPLACEMENT = 3,
    IS_PLAIN = 4,
    MOST_REPLACED = 4,
    HAS_MATCHED = 4,
};

typedef struct {
    const char *start;
    const char *end; /* NULL if there is no match. */
} match_t;

/* The offset to search from, which may be past the subject's end. */
static size_t read_start(lua_State *lua)
{
    size_t size = 0;
    luaL_checklstring(lua, SUBJECT, &size);
    lua_Integer start = luaL_optinteger(lua, START, 1);
    start += start < 0 ? (lua_Integer)size + 1 : 0;
    return start < 1 ? 0 : MIN((size_t)start - 1, size + 1);
}

/* The first match from `offset` on. One that ends at `last_end` does not count. */
static match_t search(pattern_t *pattern, size_t offset, const char *last_end)
{
    size_t size = (size_t)(pattern->subject_end - pattern->subject);
    size_t last = pattern->is_anchored ? MIN(offset, size) : size;
    for (; offset <= last; offset++) {
        const char *end = pattern_match_at(pattern, pattern->subject + offset);
        if (end != NULL && end != last_end) {
            return (match_t){pattern->subject + offset, end};
        }
    }
    return (match_t){0};
}

static void push_slice(lua_State *lua, const char *start, const char *end)
{
    lua_pushlstring(lua, start, (size_t)(end - start));
}

/* In a pattern without captures, the whole match stands for the first. */
static void push_capture(const pattern_t *pattern, match_t match, int number)
{
    const pattern_capture_t *capture = &pattern->captures[number];
    if (pattern->n_captures == 0) {
        push_slice(pattern->lua, match.start, match.end);
    } else if (capture->end == NULL) {
        lua_pushinteger(pattern->lua, capture->start - pattern->subject + 1);
    } else {
        push_slice(pattern->lua, capture->start, capture->end);
    }
}

static int push_captures(const pattern_t *pattern, match_t match, int least)
{
    int count = MAX(pattern->n_captures, least);
    luaL_checkstack(pattern->lua, count, NULL);
    for (int i = 0; i < count; i++) {
        push_capture(pattern, match, i);
    }
    return count;
}

static int push_no_match(lua_State *lua)
{
    luaL_pushfail(lua);
    return 1;
}

static int push_bounds(lua_State *lua, const char *subject, match_t match)
{
    lua_pushinteger(lua, match.start - subject + 1);
    lua_pushinteger(lua, match.end - subject);
    return 2;
}

static bool is_plain(lua_State *lua)
{
    size_t size = 0;
    const char *text = luaL_checklstring(lua, PATTERN, &size);
    sandbox_charge(lua, size / BYTES_PER_INSTRUCTION);
    size_t plain = 0;
    while (plain < size && (text[plain] == '\0' || !strchr(SPECIAL_CHARACTERS, text[plain]))) {
        plain++;
    }
    return plain == size || lua_toboolean(lua, IS_PLAIN);
}

static int find_plain(lua_State *lua, size_t offset)
{
    size_t size = 0;
    size_t wanted_size = 0;
    const char *subject = lua_tolstring(lua, SUBJECT, &size);
    const char *wanted = lua_tolstring(lua, PATTERN, &wanted_size);
    if (offset > size) {
        return push_no_match(lua);
    }
    const char *found = memmem(subject + offset, size - offset, wanted, wanted_size);
    size_t reached = found != NULL ? (size_t)(found - subject) : size;
    sandbox_charge(lua, (reached - offset) / BYTES_PER_INSTRUCTION);
    return found != NULL ? push_bounds(lua, subject, (match_t){found, found + wanted_size})
                         : push_no_match(lua);
}

int matching_find(lua_State *lua)
{
    size_t offset = read_start(lua);
    if (is_plain(lua)) {
        return find_plain(lua, offset);
    }
    pattern_t pattern;
    pattern_prepare(&pattern, lua, SUBJECT, PATTERN, true);
    match_t match = search(&pattern, offset, NULL);
    if (match.end == NULL) {
        return push_no_match(lua);
    }
    int bounds = push_bounds(lua, pattern.subject, match);
    return bounds + push_captures(&pattern, match, 0);
}

int matching_match(lua_State *lua)
{
    pattern_t pattern;
    pattern_prepare(&pattern, lua, SUBJECT, PATTERN, true);
    match_t match = search(&pattern, read_start(lua), NULL);
    return match.end != NULL ? push_captures(&pattern, match, 1) : push_no_match(lua);
}

static int step_through_matches(lua_State *lua)
{
    pattern_t pattern;
    pattern_prepare(&pattern, lua, lua_upvalueindex(SUBJECT), lua_upvalueindex(PATTERN), false);
    size_t offset = (size_t)lua_tointeger(lua, lua_upvalueindex(START));
    bool has_matched = lua_toboolean(lua, lua_upvalueindex(HAS_MATCHED));
    match_t match = search(&pattern, offset, has_matched ? pattern.subject + offset : NULL);
    if (match.end == NULL) {
        return 0;
    }
    lua_pushinteger(lua, match.end - pattern.subject);
    lua_replace(lua, lua_upvalueindex(START));
    lua_pushboolean(lua, true);
    lua_replace(lua, lua_upvalueindex(HAS_MATCHED));
    return push_captures(&pattern, match, 1);
}

int matching_gmatch(lua_State *lua)
{
    size_t offset = read_start(lua);
    luaL_checkstring(lua, PATTERN);
    lua_settop(lua, PATTERN);
    lua_pushinteger(lua, (lua_Integer)offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, step_through_matches, HAS_MATCHED);
    return 1;
}

static void add_template(luaL_Buffer *result, const pattern_t *pattern, match_t match)
{
    lua_State *lua = pattern->lua;
    size_t size = 0;
    const char *text = lua_tolstring(lua, REPLACEMENT, &size);
    sandbox_charge(lua, size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] != '%' || text[++i] == '%') {
            luaL_addchar(result, text[i]);
        } else if (text[i] == '0') {
            luaL_addlstring(result, match.start, (size_t)(match.end - match.start));
        } else if (!g_ascii_isdigit(text[i])) {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        } else if (text[i] - '0' > MAX(pattern->n_captures, 1)) {
            luaL_error(lua, "invalid capture index %%%c in replacement string", text[i]);
        } else {
            push_capture(pattern, match, text[i] - '1');
            luaL_addvalue(result);
        }
    }
}

static void add_replacement(luaL_Buffer *result, const pattern_t *pattern, match_t match)
{
    lua_State *lua = pattern->lua;
    if (lua_isstring(lua, REPLACEMENT)) {
        add_template(result, pattern, match);
        return;
    }
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(pattern, match, 0);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(pattern, match, 1), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        push_slice(lua, match.start, match.end);
    } else if (!lua_isstring(lua, -1)) {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
    luaL_addvalue(result);
}

int matching_gsub(lua_State *lua)
{
    pattern_t pattern;
    pattern_prepare(&pattern, lua, SUBJECT, PATTERN, true);
    luaL_argexpected(lua,
                     lua_isstring(lua, REPLACEMENT) || lua_istable(lua, REPLACEMENT) ||
                         lua_isfunction(lua, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer most = luaL_optinteger(lua, MOST_REPLACED, LUA_MAXINTEGER);
    most = pattern.is_anchored ? MIN(most, 1) : most;

    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *rest = pattern.subject;
    lua_Integer count = 0;
    for (; count < most; count++) {
        match_t match = search(&pattern, (size_t)(rest - pattern.subject), count > 0 ? rest : NULL);
        if (match.end == NULL) {
            break;
        }
        luaL_addlstring(&result, rest, (size_t)(match.start - rest));
        add_replacement(&result, &pattern, match);
        rest = match.end;
    }
    luaL_addlstring(&result, rest, (size_t)(pattern.subject_end - rest));
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}
