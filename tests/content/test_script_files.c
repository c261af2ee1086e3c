#include "tests/content/loading.h"
#include "tests/content/playpen.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <unistd.h>

TestSuite(script_files, .timeout = TEST_TIMEOUT_S);

Test(script_files, each_is_read_once_from_beside_the_file_that_names_it)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    scratch_write(scratch, "town/s.lua", "\xef\xbb\xbf-- Bell\r\nfunction on_say() end\r\n");
    scratch_write(scratch, "town/t.yaml", "rooms: [{id: a, script: s.lua}]");
    scratch_write(scratch, "w.yaml",
                  "items: [{id: i, script: 'town\\s.lua'}]\n"
                  "creatures: [{id: c, script: ./town/../town/s.lua}]");
    g_autoptr(world_t) world = world_load(scratch_path(scratch, ""), NULL);
    cr_assert_not_null(world);
    size_t count = 0;
    const script_file_t *script = world_scripts(world, &count)[0];
    cr_assert_eq(count, 1);
    cr_assert_str_eq(script->name, "town/s.lua");
    cr_assert_eq(world_script(world, world_room(world, "a")->script), script);
    cr_assert_eq(world_script(world, world_item(world, "i")->script), script);
    cr_assert_eq(world_script(world, world_creature(world, "c")->script), script);
    cr_assert_eq(script->hooks, 1U << HOOK_SAY);
}

static void refuse_name(scratch_t *scratch, const char *name, const char *expected)
{
    g_autofree char *text = g_strdup_printf("rooms:\n- {id: a, script: %s}", name);
    g_autoptr(GError) error = NULL;
    cr_assert_null(world_load(scratch_write(scratch, "in/w.yaml", text), &error));
    assert_contains(error->message, "w.yaml:2: script: ");
    assert_contains(error->message, expected);
}

Test(script_files, one_that_is_missing_large_or_outside_the_world_is_a_problem)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autofree char *large = g_strnfill((SCRIPT_KIB_MAX << 10) + 1, ' ');
    scratch_write(scratch, "in/large.lua", large);
    const char *outside = scratch_write(scratch, "inn/s.lua", "");
    cr_assert_eq(symlink(outside, scratch_path(scratch, "in/link.lua")), 0);
    refuse_name(scratch, "lrage.lua", "did you mean 'large.lua'?");
    refuse_name(scratch, "large.lua", "is larger than 256 KiB");
    refuse_name(scratch, "../inn/s.lua", "is outside the world's folder");
    refuse_name(scratch, outside, "is outside the world's folder");
    refuse_name(scratch, "link.lua", "is outside the world's folder");
}

Test(script_files, the_top_level_is_compiled_and_run)
{
    playpen_refuse("\nx = = 1", "s.lua:2: unexpected symbol");
    playpen_refuse("x = “hi”", "look for a curly quote");
    playpen_refuse("\n\nwhile true do end", "s.lua:3: ran for more than");
    playpen_refuse("\nroom.emit('hi')", "s.lua:2: 'room' cannot be used at the top level");
    playpen_refuse("\nfunction on_entre() end", "s.lua:2: 'on_entre' is not a hook; did you mean");
    playpen_refuse("function onEnter() end", "did you mean 'on_enter'?");
    playpen_refuse("on_say = 'hi'", "'on_say' must be a function");
    loading_refuse("rules: {scripts: {instructions: 0}}\nrooms: [{id: a}]", "instructions: ");
}

Test(script_files, verbs_are_known_from_the_world_and_can_be_called)
{
    g_autoptr(playpen_t) pen =
        playpen_new("verb{name = 'dig', help = 'Dig here.', run = function() return 'dug' end}\n"
                    "verb{name = 'ask', usage = 'ask X', help = 'Ask.', run = string.upper}");
    const script_verb_t *ask = script_find_verb(pen->script, "ASK");
    cr_assert_str_eq(ask->usage, "ask X");
    cr_assert_eq(ask->line, 2);
    cr_assert_str_eq(script_find_verb(pen->script, "dig")->help, "Dig here.");
    cr_assert_str_eq(playpen_call(pen, "dig", NULL), "dug");
    cr_assert_str_eq(playpen_call(pen, "ask", "why"), "WHY");
}

Test(script_files, a_bad_verb_is_a_problem)
{
    playpen_refuse("verb{name = 'a', hlep = 'A.', run = type}", "did you mean 'help'?");
    playpen_refuse("verb{name = 'a b', help = 'A.', run = type}", "must be one word");
    playpen_refuse("verb{name = 'a', run = type}", "s.lua:1: verb: needs 'help'");
    playpen_refuse("verb{name = 'a', help = 'A.'}", "needs 'run'");
    playpen_refuse("for i = 1, 2 do verb{name = 'a', help = 'A.', run = type} end", "twice");
    playpen_refuse("for i = 1, 65 do verb{name = 'a' .. i, help = 'A.', run = type} end",
                   "at most 64 verbs");
    playpen_expect("verb{}", "only be declared at the top level");
}
