/* `make install`, `make uninstall` and `make deb`, and the man page and completion they bring. */
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* PROGRAM is the one under test, which make has no rule for, so nothing is built. */
#define MAKE "MAKEFLAGS= make -s PROGRAM=\"$(realpath \"$WARREN\")\" "
#define PLACE " DESTDIR=\"$SCRATCH\" PREFIX='/opt/my games' "
#define TOP "\"$SCRATCH/opt/my games\""

static scratch_t *scratch;

static void set_up(void)
{
    scratch = scratch_new();
    g_setenv("SCRATCH", scratch_path(scratch, ""), true);
    g_setenv("WARREN", program_path(), false);
}

static void tear_down(void)
{
    scratch_free(scratch);
}

TestSuite(install, .timeout = TEST_TIMEOUT_S, .init = set_up, .fini = tear_down);

static outcome_t *try_shell(const char *script)
{
    return program_run_other((const char *const[]){"sh", "-ec", script, NULL});
}

/* Asserts that it succeeds. What it printed lasts until the next call. */
static const char *shell(const char *script)
{
    static outcome_t *last;
    g_clear_pointer(&last, outcome_free);
    last = try_shell(script);
    cr_assert_eq(last->status, 0, "%s\n%s%s", script, last->out, last->err);
    return last->out;
}

/* The candidates for the last of `words`, sorted, each followed by a space. */
static const char *complete(const char *words)
{
    g_autofree char *script = g_strdup_printf(
        "deploy/completion/candidates \"$WARREN\" %s | cut -f1 | LC_ALL=C sort | tr '\\n' ' '",
        words);
    return shell(script);
}

Test(install, the_version_is_the_one_in_the_file)
{
    g_autofree char *release = g_strdup(shell("printf 'warren %s' \"$(cat VERSION)\""));
    cr_assert(g_str_has_prefix(shell("\"$WARREN\" --version"), release));
}

Test(install, it_works_away_from_the_source_and_names_only_its_prefix)
{
    shell(MAKE "install" PLACE);
    shell("diff -r worlds/harbor " TOP "/share/warren/worlds/harbor");
    shell("cd " TOP "; bin/warren check share/warren/worlds/harbor");
    shell("cd " TOP "; bin/warren new mine; bin/warren test mine");
    shell("for schema in messages/*.proto; do cmp $schema " TOP "/share/warren/$schema; done");
    assert_contains(shell("cat " TOP "/lib/systemd/system/warren-run.service"),
                    "ExecStart=\"/opt/my games/bin/warren\" run ");
    assert_contains(shell("cat " TOP "/share/warren/examples/bot.js"),
                    "'/opt/my games/share/warren/gateway/web/lib/warren.js'");
    cr_assert_str_eq(shell("cd " TOP "; grep -rl -e /usr/local -e \"$SCRATCH\" lib share/man "
                           "share/bash-completion share/zsh share/fish share/warren/deploy || :"),
                     "");
    cr_assert_str_eq(shell("find \"$SCRATCH\" -xtype l"), "");
}

Test(install, installing_again_and_uninstalling_remove_its_own_files_and_no_others)
{
    shell(MAKE "install" PLACE);
    shell("cd " TOP "; touch share/warren/mine.yaml share/warren/retired.yaml;"
          "echo share/warren/retired.yaml >>share/warren/installed-files");
    shell(MAKE "install" PLACE "; test ! -e " TOP "/share/warren/retired.yaml");
    shell(MAKE "uninstall" PLACE);
    cr_assert_str_eq(shell("cd " TOP "; find . ! -type d"), "./share/warren/mine.yaml\n");
    outcome_expect(try_shell(MAKE "uninstall" PLACE), 2, "has put nothing in");
}

Test(install, a_prefix_that_its_files_cannot_name_is_refused)
{
    outcome_expect(try_shell(MAKE "install DESTDIR=\"$SCRATCH\" PREFIX=here"), 2, "start with /");
    outcome_expect(try_shell(MAKE "install DESTDIR=\"$SCRATCH\" PREFIX='/a|b'"), 2, "none of");
    cr_assert_str_eq(shell("ls \"$SCRATCH\""), "");
}

Test(install, the_package_has_its_files_dependencies_and_settings)
{
    shell("DPKG_DEB_COMPRESSOR_TYPE=none " MAKE "deb DEB_FOLDER=\"$SCRATCH\"");
    const char *files = shell("dpkg-deb --contents \"$SCRATCH\"/warren_*.deb");
    assert_contains(files, "./usr/bin/warren\n");
    assert_contains(files, "./usr/lib/sysusers.d/warren.conf\n");
    assert_contains(files, "./usr/lib/systemd/system/warren-.service.d/common.conf\n");
    assert_contains(files, "./usr/share/bash-completion/completions/warren\n");
    assert_contains(files, "./usr/share/man/man1/warren.1.gz\n");
    assert_contains(files, "./usr/share/warren/messages/admin.proto\n");
    assert_contains(files, "./usr/share/warren/worlds/harbor/world.yaml\n");
    assert_lacks(files, "/usr/local");
    assert_contains(shell("dpkg-deb --field \"$SCRATCH\"/warren_*.deb Depends"), "libsqlite3-0");
    cr_assert_str_eq(shell("dpkg-deb --info \"$SCRATCH\"/warren_*.deb conffiles"),
                     "/etc/warren/settings.yaml\n/etc/warren/warren.env\n");
}

Test(install, the_man_page_has_commands_and_options_as_terms_with_their_meanings)
{
    const char *page = shell("scripts/manual \"$WARREN\"");
    assert_contains(page, ".SS warren new [OPTION...] DIR\n.PP\nWrites");
    assert_contains(page, ".SS warren audit ");
    assert_contains(page, ".TP\n\\fB\\-\\-telnet=HOST:PORT\\fR\nTelnet port");
    assert_contains(page, ".TP\n\\fBflag room ID FLAG on|off\\fR\nSet or clear");
    assert_contains(page, ".TP\n\\fBrights ROOM add|remove PLAYER\\fR\nLet a player");
    assert_lacks(page, "@COMMANDS@");
}

Test(install, completion_offers_commands_options_and_values)
{
    cr_assert_str_eq(complete("ch"), "chaos check ");
    cr_assert_str_eq(complete("help ch"), "chaos check ");
    cr_assert_str_eq(complete("--"), "--help --version ");
    cr_assert_str_eq(complete("run --w"), "--watch --web --workers ");
    cr_assert_str_eq(complete("run --shards 2 ''"), ":files ");
    cr_assert_str_eq(complete("run --shards ''"), "");
    cr_assert_str_eq(complete("run --data=he"), ":folders ");
    cr_assert_str_eq(complete("test world one.txt ''"), ":files ");
    cr_assert_str_eq(complete("import ''"), "circle ");
    cr_assert_str_eq(complete("load --scenario ro"), ":files roam ");
    cr_assert_str_eq(complete("nonsense ''"), "");
}

Test(install, completion_follows_the_words_of_admin_commands)
{
    cr_assert_str_eq(complete("admin --data here --json mo"), "move ");
    cr_assert_str_eq(complete("admin move ''"), "room zone ");
    cr_assert_str_eq(complete("admin flag room quay safe ''"), "off on ");
    cr_assert_str_eq(complete("admin set variable ''"), "player room world ");
    cr_assert_str_eq(complete("admin backup ''"), ":folders ");
    cr_assert_str_eq(complete("admin who ''"), "");
}
