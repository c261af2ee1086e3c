#include "tests/content/playpen.h"
#include "tests/support/suite.h"

TestSuite(sandbox_state, .timeout = TEST_TIMEOUT_S);

#define ADVICE "saved variable, with room.set or player.set"

Test(sandbox_state, a_hook_cannot_set_a_global_or_change_a_library)
{
    playpen_expect("count = 1", "s.lua:2: cannot set the global 'count'");
    playpen_expect("fine = nil", ADVICE);
    playpen_expect("string.upper = nil", "'string' cannot be changed");
    playpen_expect("room.count = 1", "'room' cannot be changed");
    playpen_expect("table.insert(math, 1)", "'math' cannot be changed");
}

Test(sandbox_state, changing_a_top_level_local_is_found_before_it_runs)
{
    playpen_refuse("local n = 0\nfunction f()\nn = n + 1\nend", "s.lua:3: 'n' outlasts the call");
    playpen_refuse("local n\nT = {{function() return function()\nn = 1.5 end end}}",
                   "s.lua:3: 'n'");
    playpen_refuse("local function make() local c = 0 return function() c = 1 end end\nf = make()",
                   "s.lua:1: 'c'");
    playpen_refuse("local n verb{name = 'x', help = 'X.', run = function() n = 1 end}", ADVICE);
    playpen_refuse("words = ('a b'):gmatch('%a')", "keeps an iterator");
    g_autofree char *gap = g_strnfill(300, '\n');
    g_autofree char *far = g_strdup_printf("local n function f() f()%sn = 1 end", gap);
    playpen_refuse(far, "s.lua:301: 'n'");
}

Test(sandbox_state, locals_of_one_call_can_change)
{
    playpen_expect("local n = 0 local function up() n = n + 21 end up() up() return '=' .. n",
                   "=42");
}

Test(sandbox_state, top_level_tables_can_be_read_but_not_changed)
{
    g_autoptr(playpen_t) pen = playpen_new(
        "local T = {'b', 'a', inner = {}} T.inner.outer = T\n"
        "function read() local s = #T .. table.concat(T) .. next(T) .. table.unpack(T, 2)\n"
        "  for k in pairs(T) do s = s .. k end for _, v in ipairs(T) do s = s .. v end return s "
        "end\n"
        "function set() T[1] = 'c' end function deep() T.inner.x = 1 end\n"
        "function add() table.insert(T, 1) end function sort() table.sort(T) end");
    const char *changes[] = {"set", "deep", "add", "sort"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        assert_contains(playpen_call(pen, changes[i], NULL), "top level is constant");
        cr_assert_str_eq(playpen_call(pen, "read", NULL), "2ba1a12innerba");
    }
}

Test(sandbox_state, a_new_world_keeps_nothing_of_the_last)
{
    g_autoptr(playpen_t) pen = playpen_new("X = 'old' function f() return X end");
    cr_assert_str_eq(playpen_call(pen, "f", NULL), "old");
    playpen_load(pen, "function f() return X end", "");
    assert_contains(playpen_call(pen, "f", NULL), "'X' is not defined");
}

Test(sandbox_state, unknown_names_get_a_suggestion)
{
    playpen_expect("rom.call()", "s.lua:2: 'rom' is not defined; did you mean 'room'?");
    playpen_expect("room.cal()", "s.lua:2: 'room' has no 'cal'; did you mean 'call'?");
}

Test(sandbox_state, keys_come_in_a_fixed_order)
{
    playpen_expect("local t, s = {b = 1, a = 1, [true] = 1, [2] = 1, [-1.5] = 1, ab = 1}, '' "
                   "for k in next, t do s = s .. tostring(k) .. ' ' end "
                   "for k in pairs(t) do s = s .. tostring(k) .. ' ' t.b = nil end return s",
                   "-1.5 2 a ab b true -1.5 2 a ab true ");
    playpen_expect("pairs({[{}] = 1})", "use a name or an id as the key");
}

Test(sandbox_state, sorting_is_stable)
{
    playpen_expect("local t = {'ccc', 'z', 'bb', 'y', 'aa', 'x', ''} "
                   "table.sort(t, function(a, b) return #a < #b end) return table.concat(t, ',')",
                   ",z,y,x,bb,aa,ccc");
    playpen_expect("local t = {3, 1, 2} table.sort(t) return table.concat(t)", "123");
}

Test(sandbox_state, no_address_can_be_seen)
{
    playpen_expect("return tostring({}) .. ('|%s|%%p|%5s|'):format(f, {})",
                   "table|function|%p|table|");
    playpen_expect("return ('%-9p'):format({})", "'%p' is not available");
    playpen_expect("error({})", "s.lua:2: error was given a table value");
}

Test(sandbox_state, random_numbers_come_from_the_host)
{
    playpen_expect("return math.random(6) .. ' ' .. math.random(-9, 9) .. ' ' .. "
                   "math.floor(math.random() * 2^26)",
                   "1 -8 3");
    playpen_expect("math.random(0)", "interval is empty");
    playpen_expect("math.random(math.mininteger, math.maxinteger)", "interval is too large");
    playpen_refuse("X = math.random(6)", "s.lua:1: math.random cannot be used at the top level");
}
