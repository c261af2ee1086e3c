#include "tests/content/playpen.h"
#include "tests/support/suite.h"

TestSuite(sandbox_limits, .timeout = TEST_TIMEOUT_S);

#define TOO_LONG "s.lua:2: ran for more than 500000 instructions"
#define TOO_BIG "s.lua:2: used more than 8192 KiB"
#define LONG_STRING "s.lua:2: a string holds at most 64 KiB"
#define MANY_VALUES "s.lua:2: a function takes or gives at most 1000 values"

Test(sandbox_limits, pcall_catches_errors_but_not_the_end_of_a_budget)
{
    playpen_expect("return select(2, pcall(error, 'caught', 0)) .. '!'", "caught!");
    playpen_expect("while true do end", TOO_LONG);
    playpen_expect("while true do pcall(function() while true do end end) end", TOO_LONG);
    playpen_expect("local t = {} pcall(function() for i = 1, 999 do t[i] = ('x'):rep(99):rep(600) "
                   "end end) return 'survived'",
                   TOO_BIG);
}

Test(sandbox_limits, files_processes_clocks_metatables_and_handlers_are_absent)
{
    const char *names[] = {"io",           "os",           "debug",  "package",   "require",
                           "load",         "dofile",       "xpcall", "coroutine", "collectgarbage",
                           "setmetatable", "getmetatable", "rawset", "print",     "_G"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *body = g_strdup_printf("return %s", names[i]);
        playpen_expect(body, "' is not available: ");
    }
    playpen_expect("return ('').dump", "'string' has no 'dump'");
    playpen_expect("math.randomseed(1)", "'math' has no 'randomseed'");
    playpen_refuse("\x1bLuaT", "s.lua:1: attempt to load a binary chunk");
}

Test(sandbox_limits, a_backtracking_pattern_is_stopped)
{
    playpen_expect("string.find(('a'):rep(40), ('a*'):rep(20) .. 'b')", TOO_LONG);
    playpen_expect("return ('a'):rep(40):match(('.-'):rep(20) .. 'b')", TOO_LONG);
    playpen_expect("return ('('):rep(60000):gsub('%b()', '')", TOO_LONG);
    playpen_expect("for _ in ('a'):rep(40):gmatch(('a?'):rep(40) .. 'b') do end", TOO_LONG);
    playpen_expect("return ('a'):match(('a?'):rep(513))", "a pattern has at most 512 items");
}

Test(sandbox_limits, huge_counts_in_the_string_library_are_refused)
{
    playpen_expect("return (''):rep(math.maxinteger)", TOO_LONG);
    playpen_expect("return ('x'):rep(1 << 40, 'y')", LONG_STRING);
    playpen_expect("return ('%999999d'):format(1)", "s.lua:2: invalid conversion");
    playpen_expect("return ('x'):rep(2000):byte(1, -1)", MANY_VALUES);
    playpen_expect("return utf8.codepoint(('x'):rep(2000), 1, -1)", MANY_VALUES);
    playpen_expect("local s = ('x'):rep(60000) for i = 1, 99 do utf8.len(s) end", TOO_LONG);
}

Test(sandbox_limits, huge_counts_in_the_table_library_are_refused)
{
    playpen_expect("table.move({}, 1, math.maxinteger - 1, 2)", TOO_LONG);
    playpen_expect("table.concat({}, '', 1, math.maxinteger)", TOO_LONG);
    playpen_expect("table.unpack({}, math.mininteger, math.maxinteger)", MANY_VALUES);
    playpen_expect("local t = {} for i = 1, 9999 do table.insert(t, 1, i) end", TOO_LONG);
    playpen_expect("local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end "
                   "if #t > 1 << 30 then table.insert(t, 1, 1) else while true do end end",
                   TOO_LONG);
}

Test(sandbox_limits, long_strings_are_not_free_to_build_or_compare)
{
    playpen_expect("local s = 'x' while true do s = s .. s end", LONG_STRING);
    playpen_expect("local s = '' for i = 1, 9999 do s = s .. 'xxx' end", TOO_BIG);
    playpen_expect("local a, b = ('x'):rep(60000), ('x'):rep(60000) "
                   "for i = 1, 30000 do local same = a == b end",
                   TOO_LONG);
}

Test(sandbox_limits, recursion_is_stopped_in_lua_and_through_c)
{
    playpen_expect("return 1 + f()", "s.lua:2: functions call each other more than 1000 deep");
    playpen_expect("return (('a'):gsub('a', f))", "s.lua:2: C stack overflow");
    playpen_expect("table.sort({1, 2}, f)", "s.lua:2: C stack overflow");
    playpen_expect("local function g(...) return g(1, ...) end g()", MANY_VALUES);
    g_autofree char *brackets = g_strnfill(9999, '(');
    playpen_refuse(brackets, "s.lua:1: ");
}

Test(sandbox_limits, calls_within_calls_share_a_budget_a_depth_and_a_failure)
{
    g_autoptr(playpen_t) pen =
        playpen_new("function work() for i = 1, 300000 do end end\n"
                    "function twice() room.call('work') room.call('work') end\n"
                    "function again() room.call('again') end\n"
                    "function broken() error('oops') end\n"
                    "function hide() pcall(room.call, 'broken') return 1 end");
    cr_assert_str_eq(playpen_call(pen, "work", NULL), "nil");
    assert_contains(playpen_call(pen, "twice", NULL), "s.lua:1: ran for more than");
    assert_contains(playpen_call(pen, "again", NULL), "s.lua:3: hooks set each other off more");
    cr_assert_str_eq(playpen_call(pen, "hide", NULL), "s.lua:4: oops");
    cr_assert_str_eq(playpen_call(pen, "work", NULL), "nil");
}

Test(sandbox_limits, the_state_is_made_late_and_failures_do_not_grow_it)
{
    g_autoptr(playpen_t) pen =
        playpen_new("function hog() local s = '' while true do s = s .. 'xxxxxxxxx' end end\n"
                    "function fail() ('x'):rep(3000):gsub('$', error) end");
    cr_assert_eq(sandbox_heap_size(pen->sandbox), 0);
    for (int i = 0; i < 500; i++) {
        assert_contains(playpen_call(pen, i % 100 == 0 ? "hog" : "fail", NULL), "s.lua:");
        cr_assert_lt(sandbox_heap_size(pen->sandbox), 1 << 20);
    }
}

static bool fits(playpen_t *pen, int count)
{
    g_autofree char *text = g_strdup_printf("%d", count);
    return strcmp(playpen_call(pen, "fill", text), "nil") == 0;
}

Test(sandbox_limits, the_memory_budget_does_not_depend_on_earlier_calls)
{
    const char *script = "function fill(n) for i = 1, tonumber(n) do local t = {'k' .. i} end end";
    g_autoptr(playpen_t) used = playpen_new(script);
    playpen_load(used, script, "memory_kib: 64");
    int most = 1;
    for (int step = 4096; step > 0; step /= 2) {
        most += fits(used, most + step) ? step : 0;
    }
    g_autoptr(playpen_t) fresh = playpen_new(script);
    playpen_load(fresh, script, "memory_kib: 64");
    cr_assert(fits(fresh, most));
    cr_assert_not(fits(fresh, most + 1));
    cr_assert_not(fits(used, most + 1));
}
