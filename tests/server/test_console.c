/* The admin console on a pseudo-terminal. */
#include "cli/admin/console/completion.h"
#include "tests/support/isle.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/stream.h"
#include "tests/support/suite.h"

#include <pty.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#define PROMPT "warren> "
#define UP "\033[A"
#define CTRL_C "\003"
#define CTRL_D "\004"
#define BACKSPACE "\177"
#define HISTORY_FILE "state/warren/admin_history"

static scratch_t *scratch;
static server_t *server;

static void set_up(void)
{
    scratch = scratch_new_in_memory();
    server = server_start(scratch_write(scratch, "world.yaml", ISLE), scratch_path(scratch, "data"),
                          "--shards", "2");
}

static void tear_down(void)
{
    server_free(server);
    scratch_free(scratch);
}

TestSuite(console, .timeout = TEST_TIMEOUT_S);

typedef struct {
    GPid pid;
    stream_t screen;
} terminal_t;

static void expect(terminal_t *terminal, const char *text)
{
    g_autofree char *shown = stream_take_through(&terminal->screen, text);
    cr_assert_not_null(shown, "no \"%s\" in:\n%s", text, terminal->screen.unread->str);
}

static void type(const terminal_t *terminal, const char *keys)
{
    cr_assert_eq(write(terminal->screen.descriptor, keys, strlen(keys)), (ssize_t)strlen(keys));
}

/* The prompt can be shown just before the terminal starts to pass on single keys. */
static void expect_prompt(terminal_t *terminal)
{
    expect(terminal, PROMPT);
    struct termios modes;
    while (tcgetattr(terminal->screen.descriptor, &modes) == 0 && (modes.c_lflag & ICANON) != 0) {
        g_thread_yield();
    }
}

static void enter(terminal_t *terminal, const char *keys, const char *answer)
{
    type(terminal, keys);
    type(terminal, "\r");
    expect(terminal, answer);
    expect_prompt(terminal);
}

static void take_terminal(void *descriptor)
{
    program_die_with_parent(NULL);
    login_tty(*(int *)descriptor);
}

static terminal_t open_console(void)
{
    terminal_t terminal = {.screen.unread = g_string_new(NULL)};
    int far_end = -1;
    const struct winsize size = {.ws_row = 24, .ws_col = 80};
    cr_assert_eq(openpty(&terminal.screen.descriptor, &far_end, NULL, NULL, &size), 0);
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "TERM", "xterm", true);
    environment = g_environ_setenv(environment, "HOME", scratch_path(scratch, ""), true);
    environment =
        g_environ_setenv(environment, "XDG_STATE_HOME", scratch_path(scratch, "state"), true);
    const char *arguments[] = {program_path(), "admin", "--data", server->data, NULL};
    cr_assert(g_spawn_async(NULL, (char **)arguments, environment, G_SPAWN_DO_NOT_REAP_CHILD,
                            take_terminal, &far_end, &terminal.pid, NULL));
    close(far_end);
    expect_prompt(&terminal);
    return terminal;
}

static void close_console(terminal_t *terminal)
{
    type(terminal, CTRL_D);
    int status = -1;
    waitpid(terminal->pid, &status, 0);
    cr_assert_eq(status, 0);
    stream_close(&terminal->screen);
}

Test(console, completes_commands_rooms_and_shards, .init = set_up, .fini = tear_down)
{
    terminal_t terminal = open_console();
    enter(&terminal, "state r\tCA\t", "seed");
    enter(&terminal, "tele\t", "the command is: teleport");
    type(&terminal, "drain \t");
    expect(&terminal, "0  1");
    expect_prompt(&terminal);
    enter(&terminal, "1\t", "moved");
    close_console(&terminal);
}

Test(console, edits_characters_and_drops_a_line_on_ctrl_c, .init = set_up, .fini = tear_down)
{
    terminal_t terminal = open_console();
    type(&terminal, "drain 1" CTRL_C);
    expect(&terminal, "^C");
    expect_prompt(&terminal);
    enter(&terminal, "set variable world sign café€" BACKSPACE "!", "Done.");
    enter(&terminal, "state world", "\"café!\"");
    close_console(&terminal);
    g_autoptr(json_t) status = server_admin(server, "status");
    cr_assert_eq(json_count(status, "shards_up"), 2);
}

Test(console, keeps_its_history_in_private_and_without_passwords, .init = set_up, .fini = tear_down)
{
    terminal_t terminal = open_console();
    enter(&terminal, "state room cave", "seed");
    enter(&terminal, "announce the PASSWORD is sesame", "Done.");
    enter(&terminal, " announce sesame", "Done.");
    enter(&terminal, "sesame", "unknown command");
    close_console(&terminal);

    g_autofree char *kept = NULL;
    cr_assert(g_file_get_contents(scratch_path(scratch, HISTORY_FILE), &kept, NULL, NULL));
    cr_assert_str_eq(kept, "state room cave\n");
    struct stat file;
    cr_assert_eq(stat(scratch_path(scratch, HISTORY_FILE), &file), 0);
    cr_assert_eq(file.st_mode & ACCESSPERMS, S_IRUSR | S_IWUSR);

    terminal = open_console();
    enter(&terminal, UP, "seed");
    close_console(&terminal);
}

Test(console, offers_the_words_of_the_usages_without_a_server)
{
    static const struct {
        const char *line;
        const char *words;
    } cases[] = {
        {"state ", "entity room world"},
        {"  STATE   w", "world"},
        {"q", "quit"},
        {"flag room hall safe o", "off on"},
        {"rights hall ", "add remove"},
        {"set variable ", "player room world"},
        {"set variable room hall ", ""},
        {"role ada ", "admin moderator player"},
        {"log refused last 5 ", "about by last refused since"},
        {"log last ", ""},
        {"rebalance ", "--dry-run"},
        {"announce ", ""},
        {"kick ", ""},
        {"nonsense ", ""},
    };
    g_autoptr(scratch_t) empty = scratch_new();
    const admin_target_t target = {.data = (char *)scratch_path(empty, "")};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) words = completion_find(&target, cases[i].line);
        g_ptr_array_add(words, NULL);
        g_autofree char *joined = g_strjoinv(" ", (char **)words->pdata);
        cr_assert_str_eq(joined, cases[i].words, "after \"%s\": %s", cases[i].line, joined);
    }
}
