/* `warren test`, as a builder runs it. */
#include "cli/test/phrase.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sys/wait.h>

static const char WORLD[] =
    "world: {name: Farm, start: yard, greeting: Mind the geese.}\n"
    "rules: {clock: {speed: 7}}\n"
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"
    "items: [{id: crate, name: a crate}]\n"
    "creatures: [{id: rat, name: a rat, hp: 20-40}]\n"
    "rooms:\n"
    "  - {id: yard, zone: near, name: The Yard, loot: [{item: crate}],\n"
    "     exits: [{direction: down, to: cellar}]}\n"
    "  - {id: cellar, zone: far, name: A Damp Cellar, spawns: [{id: rats, creature: rat}],\n"
    "     exits: [{direction: up, to: yard}]}\n";

static scratch_t *scratch;
static const char *world;
static const char *temporary;

static void set_up(void)
{
    scratch = scratch_new_in_memory();
    scratch_write(scratch, "farm/world.yaml", WORLD);
    world = scratch_path(scratch, "farm");
    temporary = scratch_path(scratch, "temporary");
    g_mkdir_with_parents(temporary, 0700);
    g_setenv("TMPDIR", temporary, true);
}

static void tear_down(void)
{
    scratch_free(scratch);
}

TestSuite(scenarios, .timeout = TEST_TIMEOUT_S, .init = set_up, .fini = tear_down);

static bool has_temporary_files(void)
{
    g_autoptr(GDir) folder = g_dir_open(temporary, 0, NULL);
    return g_dir_read_name(folder) != NULL;
}

static void write_scenario(const char *text)
{
    scratch_write(scratch, "farm/tests/a.txt", text);
}

static void expect_output(outcome_t *taken, int status, const char *part)
{
    g_autoptr(outcome_t) outcome = taken;
    cr_assert_eq(outcome->status, status, "%s%s", outcome->out, outcome->err);
    assert_contains(outcome->out, part);
    cr_assert_str_empty(outcome->err);
    cr_assert_not(has_temporary_files());
}

static void expect_pass(const char *text)
{
    write_scenario(text);
    expect_output(program_run("test", world), 0, " passed, 0 failed");
}

static void expect_failure(const char *text, const char *part)
{
    write_scenario(text);
    expect_output(program_run("test", world), 1, part);
}

static char *transcript_of(const char *text, const char *seed)
{
    write_scenario(text);
    g_autoptr(outcome_t) outcome = program_run("test", world, "--verbose", "--seed", seed);
    cr_assert_eq(outcome->status, 0, "%s", outcome->out);
    return g_strndup(outcome->out, (size_t)(strstr(outcome->out, "with seed") - outcome->out));
}

Test(scenarios, harbor_passes_its_own)
{
    expect_output(program_run("test", "worlds/harbor"), 0, " passed, 0 failed");
}

Test(scenarios, the_sampler_plays_as_it_is_written)
{
    expect_output(program_run("test", "tests/worlds/sampler", "tests/worlds/sampler.txt"), 0,
                  "3 passed, 0 failed");
}

Test(scenarios, a_player_sees_what_came_since_their_own_last_command)
{
    expect_pass("Ada sees Mind the geese\n"
                "Ada> say one\nAda> say two\n"
                "Ada does not see one\nBo sees two\nBo sees one\n"
                "Bo> down\nBo does not see one\nAda does not see Damp Cellar\n");
}

Test(scenarios, a_failure_gives_its_line_what_was_expected_and_the_transcript)
{
    write_scenario("scenario Going down\n\nAda> down\nAda sees A Dry Cellar\nAda> up\n");
    g_autoptr(outcome_t) outcome = program_run("test", world);
    cr_assert_eq(outcome->status, 1);
    assert_contains(outcome->out, "tests/a.txt:1: Going down\n");
    assert_contains(outcome->out, "   3  Ada> down\n  0:00         Ada | A Damp Cellar\n");
    assert_contains(outcome->out, "tests/a.txt:4: expected Ada to see: A Dry Cellar\n");
    assert_lacks(outcome->out, "Ada> up");
}

Test(scenarios, every_kind_of_check_can_fail)
{
    expect_failure("Ada does not see crate\n", "but Ada saw: You see a crate here.");
    expect_failure("Ada cannot down\n", "a.txt:1: expected a refusal, but Ada could: down");
    expect_failure("Ada waits for geese fly\n", "a.txt:1: expected Ada to see within 5m: geese");
    expect_failure("Ada repeats look until rat within 3s\n", "expected Ada to see within 3s: rat");
    expect_failure("admin who\nadmin sees Zed\n", "a.txt:2: expected admin to see: Zed");
    expect_failure("Ada> say hi\nBo waits for hi\nBo waits for hi within 1s\n",
                   "a.txt:3: expected");
}

Test(scenarios, a_slip_does_not_pass_as_something_not_seen)
{
    expect_failure("Ada> dwon\nAda does not see rat\n", "a.txt:1: Ada was refused: ");
    expect_failure("Ada cannot dwon\n", "a.txt:1: there is no such command: dwon");
    expect_failure("admin teleport Ada celar\nAda does not see rat\n",
                   "a.txt:1: admin was refused");
    expect_failure("Ada> quit\nAda cannot down\n", "a.txt:2: Ada is not connected");
    expect_failure("Ada does not see \"crate\" # A remark.\n", "expected Ada not to see");
    expect_pass("Ada> north\nAda sees way\nAda tries dwon\nadmin cannot teleport Ada celar\n");
}

Test(scenarios, each_starts_fresh_after_the_opening_lines_and_a_failure_stops_no_other)
{
    write_scenario("Ada> get crate\n"
                   "scenario One\nAda> down\nAda sees nothing of the kind\n"
                   "scenario Two\nAda> time\nAda sees 12:00\nAda> drop crate\nAda> down\n");
    g_autoptr(outcome_t) outcome = program_run("test", world, "--json");
    cr_assert_eq(outcome->status, 1);
    g_autoptr(json_t) result = outcome_json(outcome);
    cr_assert_eq(json_count(result, "passed"), 1);
    cr_assert_eq(json_count(result, "failed"), 1);
    const json_t *first = json_array_get(json_object_get(result, "scenarios"), 0);
    cr_assert_eq(json_count(json_object_get(first, "failure"), "line"), 4);
    assert_contains(json_string_value(json_object_get(first, "transcript")), "You get a crate.");
}

Test(scenarios, players_come_and_go_and_the_server_crashes)
{
    expect_pass("Ada> get crate\nAda does not see Bo\n"
                "Bo joins\nAda sees Bo has entered\nBo disconnects\n"
                "Ada> down\nrestart\nAda sees A Damp Cellar\n"
                "Ada> quit\nwait 1d\nAda joins\nAda> drop crate\n"
                "Bo joins\nBo> time\nBo sees 12:00\nBo> down\nBo sees a crate\n");
}

Test(scenarios, the_transcript_depends_on_the_seed_and_not_on_how_the_file_was_saved)
{
    const char *fight = "Ada> down\nAda> attack rat\nwait 9s\nrestart\nAda sees Cellar\n";
    const char *saved = "\xef\xbb\xbf"
                        "Ada> down \r\n\tAda>\tattack  rat\r\nwait\xc2\xa0"
                        "9s\r\nrestart\r\nAda sees Cellar\r\n\r\n";
    g_autofree char *first = transcript_of(fight, "1");
    g_autofree char *again = transcript_of(saved, "1");
    g_autofree char *other = transcript_of(fight, "2");
    cr_assert_str_eq(first, again);
    cr_assert_str_neq(first, other);
    expect_pass("SCENARIO: Loud\nada>DOWN\nWait 1S\nADA Sees damp\nAda Doesn’t See crate\n");
}

Test(scenarios, a_scripts_error_fails_the_scenario_though_nobody_looks)
{
    scratch_write(scratch, "farm/loft.yaml", "rooms: [{id: loft, zone: far, script: loft.lua}]\n");
    scratch_write(scratch, "farm/loft.lua", "function on_say()\n  error('rotten beam')\nend\n");
    expect_failure("admin teleport Ada loft\nAda> say hi\nAda sees hi\n",
                   "a.txt:2: script failed in room loft: loft.lua:2: rotten beam");
}

Test(scenarios, every_line_that_is_not_understood_is_named_and_nothing_is_played)
{
    write_scenario("Ada see rat\nwait a bit\nwait 99d\nadmin fly\nadmin watch\nAda sees *\nlook\n"
                   "scenario Idle\nAda> look\nscenario Fine\nAda sees Yard\n");
    g_autoptr(outcome_t) outcome = program_run("test", world);
    cr_assert_eq(outcome->status, 1);
    assert_contains(outcome->out, "a.txt:1: this line is not understood; write 'Ada sees TEXT'");
    assert_contains(outcome->out, "a.txt:2: this line is not understood; write 'wait 2m'");
    assert_contains(outcome->out, "a.txt:3: 99d is too long to wait");
    assert_contains(outcome->out, "a.txt:4: unknown command 'fly'");
    assert_contains(outcome->out, "a.txt:5: 'admin watch' cannot be used");
    assert_contains(outcome->out, "a.txt:6: * would match anything");
    assert_contains(outcome->out, "a.txt:7: this line is not understood; write a command as");
    assert_contains(outcome->out, "a.txt:8: this scenario expects nothing");
    assert_lacks(outcome->out, "Fine");
}

Test(scenarios, nothing_passes_without_scenarios_or_in_a_world_with_problems)
{
    expect_output(program_run("test", world), 1, "tests: there are no scenarios here");
    expect_failure("", "a.txt:1: this scenario expects nothing");
    expect_output(program_run("test", world, "b.txt"), 1, "b.txt: cannot be read");
    scratch_write(scratch, "farm/more.yaml", "rooms: [{id: loft, colour: red}]\n");
    expect_failure("Ada sees Yard\n", "more.yaml:1: ");
    outcome_expect(program_run("test"), 2, "expected WORLD");
    outcome_expect(program_run("test", world, "--seed", "x"), 2, "--seed");
}

Test(scenarios, files_are_found_below_the_folder_or_picked_by_name)
{
    write_scenario("Ada sees Yard\n");
    scratch_write(scratch, "farm/tests/deep/b.scenario", "Ada sees Cellar\n");
    scratch_write(scratch, "farm/tests/a.txt~", "no scenario\n");
    scratch_write(scratch, "farm/tests/README.md", "no scenario\n");
    expect_output(program_run("test", world), 1, "1 passed, 1 failed");
    expect_output(program_run("test", world, "a.txt"), 0, "1 passed, 0 failed");
}

Test(scenarios, an_interruption_leaves_no_files)
{
    GString *text = g_string_new("Ada> down\nAda sees rat\n");
    for (int i = 0; i < 100; i++) {
        g_string_append(text, "wait 31d\n");
    }
    g_autofree char *endless = g_string_free(text, false);
    write_scenario(endless);
    char *argv[] = {(char *)program_path(), "test", (char *)world, NULL};
    GPid pid = 0;
    cr_assert(g_spawn_async(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, program_die_with_parent,
                            NULL, &pid, NULL));
    while (!has_temporary_files()) {
        g_thread_yield();
    }
    kill(pid, SIGTERM);
    int status = 0;
    waitpid(pid, &status, 0);
    cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    cr_assert_not(has_temporary_files());
}

Test(scenarios, a_phrase_is_whole_words_in_any_case_with_stars_for_anything)
{
    const struct {
        const char *text;
        const char *line;
        bool matches;
    } cases[] = {
        {"cellar RAT", "A cellar  rat glares", true},
        {"rat", "a crate, and a rat's tail", true},
        {"rat", "a crate of rats", false},
        {"rat*", "rats", true},
        {"rat*", "crate", false},
        {"hit * for 3", "You hit a rat for 30, for 3.", true},
        {"hit * for 3", "You hit a rat for 30.", false},
        {"“(x3).”", "a coin (x3).", true},
        {"a.c", "abc", false},
        {"ÉTÉ", "un été", true},
        {"港", "小さな港です", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GRegex) phrase = phrase_compile(cases[i].text, NULL);
        cr_assert_eq(phrase_is_in(phrase, cases[i].line), cases[i].matches, "%s in %s",
                     cases[i].text, cases[i].line);
    }
}
