/* `warren new`, and the tutorial that starts from it. */
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#include <sys/resource.h>
#include <unistd.h>

static scratch_t *scratch;
static const char *world;

static void set_up(void)
{
    scratch = scratch_new_in_memory();
    world = scratch_path(scratch, "games/my world");
}

static void tear_down(void)
{
    scratch_free(scratch);
}

TestSuite(starter, .timeout = TEST_TIMEOUT_S, .init = set_up, .fini = tear_down);

static char *read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

static void assert_succeeds(const char *command, const char *folder, const char *expected)
{
    g_autoptr(outcome_t) outcome = program_run(command, folder);
    cr_assert_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
    assert_contains(outcome->out, expected);
}

Test(starter, a_new_world_passes_its_checks_and_tests_and_can_be_played)
{
    assert_succeeds("new", world, "my world/data' --watch\n");
    assert_succeeds("check", world, "2 zones, 4 rooms");
    assert_succeeds("test", world, " 0 failed");

    g_autoptr(server_t) server =
        server_start(world, scratch_path(scratch, "games/my world/data"), "--watch");
    g_autoptr(telnet_client_t) ada = telnet_client_create(server->telnet_port, "Ada");
    assert_contains(telnet_client_command(ada, "wish for rain"), "The well wants an acorn");
}

Test(starter, it_fills_the_current_folder_with_no_checkout_at_hand)
{
    g_autofree char *annotations = read_text("content/lua", "warren.d.lua");
    g_autofree char *program = g_canonicalize_filename(program_path(), NULL);
    g_setenv("WARREN", program, true);
    cr_assert_eq(chdir(scratch_path(scratch, "")), 0);
    assert_succeeds("new", ".", "Wrote");

    g_autofree char *rooms = read_text(".", "rooms.yaml");
    cr_assert(
        g_str_has_prefix(rooms, "# yaml-language-server: $schema=.warren/world.schema.json\n"));
    g_autofree char *schema = read_text(".warren", "world.schema.json");
    assert_succeeds("schema", NULL, schema);
    g_autofree char *copy = read_text(".warren", "warren.d.lua");
    cr_assert_str_eq(copy, annotations);
    assert_succeeds("schema", "--lua", annotations);
    g_autoptr(json_t) settings = json_load_file(".luarc.json", 0, NULL);
    cr_assert_not_null(json_object_get(settings, "workspace.library"));
}

Test(starter, what_is_there_already_is_left_alone)
{
    const char *notes = scratch_write(scratch, "games/my world/.notes", "mine");
    outcome_expect(program_run("new", world), 1, "is not empty");
    outcome_expect(program_run("new", scratch_path(scratch, "games/absent/..")), 1, "is not empty");
    outcome_expect(program_run("new", notes), 1, "is not a folder");
    outcome_expect(program_run("new", ""), 2, "cannot be empty");
    cr_assert_eq(unlink(notes), 0);
    cr_assert_eq(rmdir(world), 0, "something was written");
}

Test(starter, a_failed_write_leaves_nothing)
{
    const rlim_t less_than_the_schema = 32768;
    struct rlimit limit;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){less_than_the_schema, limit.rlim_max}),
                 0);
    outcome_t *outcome = program_run("new", world);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    outcome_expect(outcome, 1, "cannot write");
    cr_assert_not(g_file_test(scratch_path(scratch, "games"), G_FILE_TEST_EXISTS));
}

/* A block that follows a line which ends in "`NAME`:" is that whole file. Returns how many. */
static unsigned write_quoted_files(const char *page)
{
    g_autoptr(GRegex) block =
        g_regex_new("`([\\w/]+\\.\\w+)`:\n\n```\\w*\n(.*?\n)```\n", G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned count = 0;
    for (g_regex_match(block, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *text = g_match_info_fetch(match, 2);
        g_autofree char *path = g_build_filename("games/my world", name, NULL);
        scratch_write(scratch, path, text);
        count++;
    }
    return count;
}

Test(starter, the_tutorials_files_make_a_quest_that_passes_its_test)
{
    assert_succeeds("new", world, "Wrote");
    g_autofree char *page = read_text("docs", "tutorial.md");
    cr_assert_eq(write_quoted_files(page), 4);
    assert_succeeds("test", world, "The miller pays for the sack, once");
}
