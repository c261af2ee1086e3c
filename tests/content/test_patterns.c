/* The sandbox's matcher, against Lua's own on generated patterns. */
#include "tests/content/playpen.h"
#include "tests/support/suite.h"

#include <lualib.h>

TestSuite(patterns, .timeout = TEST_TIMEOUT_S);

enum {
    CASES = 20000
};

/* A case is a digit for where to start, a subject, a `|` and a pattern. */
static const char script[] =
    "local function show(ok, ...)\n"
    "  if not ok then return (...):find('malformed', 1, true) and '!malformed' or '!' end\n"
    "  local t = table.pack(...) for i = 1, t.n do t[i] = tostring(t[i]) end\n"
    "  return table.concat(t, ',') end\n"
    "local function all(s, p, i) local r = ''\n"
    "  for a, b in s:gmatch(p, i) do r = r .. a .. '/' .. tostring(b) .. ';' end return r end\n"
    "function try(case)\n"
    "  local bar = case:find('|', 1, true)\n"
    "  local i, s, p = case:sub(1, 1) - 3, case:sub(2, bar - 1), case:sub(bar + 1)\n"
    "  return table.concat({show(pcall(s.match, s, p)), show(pcall(s.find, s, p, i)),\n"
    "    show(pcall(all, s, p, i)), show(pcall(s.gsub, s, p, '<%0%1%%>')),\n"
    "    show(pcall(s.gsub, s, p, {a = 'A', b = false}, i)),\n"
    "    show(pcall(s.gsub, s, p, function(a, b) return b end))}, ' ') end";

static char *make_case(GRand *random)
{
    static const char letters[] = "aaabb1 A()]-^\v.\xe9";
    static const char *const pieces[] = {
        "a",    "b",    ".",      "%a",     "%d",   "%s",   "%W",    "%p",     "%u",
        "%c",   "%g",   "%x",     "%l",     "%z",   "%.",   "*",     "+",      "-",
        "?",    "*",    "(",      ")",      "()",   "(a*)", "(.)",   "((.)b)", "(.-)",
        "%1",   "^",    "$",      "[a-b1]", "[^a]", "[]a]", "[%d-]", "[^%]]",  "[a-]",
        "%b()", "%baa", "%f[%w]", "%f[^a]", "[",    "]",    "%",     "\xe9",
    };
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%d", g_rand_int_range(random, 0, 10));
    for (int left = g_rand_int_range(random, 0, 10); left > 0; left--) {
        g_string_append_c(text, letters[g_rand_int_range(random, 0, sizeof(letters) - 1)]);
    }
    g_string_append_c(text, '|');
    for (int left = g_rand_int_range(random, 0, 6); left > 0; left--) {
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    }
    return g_string_free(text, false);
}

Test(patterns, match_as_in_lua)
{
    g_autoptr(playpen_t) pen = playpen_new(script);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    lua_State *real = luaL_newstate();
    luaL_openlibs(real);
    cr_assert_eq(luaL_dostring(real, script), LUA_OK);
    int compared = 0;
    for (int i = 0; i < CASES; i++) {
        g_autofree char *text = make_case(random);
        lua_settop(real, 0);
        lua_getglobal(real, "try");
        lua_pushstring(real, text);
        lua_call(real, 1, 1);
        const char *expected = lua_tostring(real, -1);
        const char *result = playpen_call(pen, "try", text);
        /* Lua notices a malformed pattern only if a match gets that far. */
        if (strstr(result, "!malformed") == NULL) {
            compared++;
            cr_assert_str_eq(result, expected, "%s: %s, not %s", text, result, expected);
        }
    }
    lua_close(real);
    cr_assert_gt(compared, CASES * 2 / 3);
}

Test(patterns, a_malformed_one_is_refused_whatever_the_subject)
{
    const char *patterns[] = {"a[b", "a%", "a(b", "a.)", "a%b(", "a%fb", "a%1", "(a%1)", "a[%]"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autofree char *body = g_strdup_printf("return (''):match('%s')", patterns[i]);
        playpen_expect(body, "s.lua:2: malformed pattern");
    }
}
