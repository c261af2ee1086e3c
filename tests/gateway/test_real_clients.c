/* Debian's telnet, TinTin++ and netcat, each on a terminal of its own. */
#include "tests/gateway/village.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHORT_LINK_TIMEOUT "limits.link_timeout=2s"

typedef struct {
    GPid pid;
    stream_t screen;
} console_t;

TestSuite(real_clients, .timeout = TEST_TIMEOUT_S);

static void take_terminal(void *unused)
{
    program_die_with_parent(unused);
    setsid();
    ioctl(STDIN_FILENO, TIOCSCTTY, 0);
}

static console_t console_start(const village_t *village, const char *const *argv)
{
    int ours = -1;
    int theirs = -1;
    cr_assert_eq(openpty(&ours, &theirs, NULL, NULL, &(struct winsize){24, 80, 0, 0}), 0);
    const char *folder = scratch_path(village->scratch, "");
    g_autofree char *home = g_strconcat("HOME=", folder, NULL);
    g_autofree char *path = g_strconcat("PATH=", g_getenv("PATH"), ":/usr/games", NULL);
    const char *environment[] = {home, path, "TERM=xterm", NULL};

    console_t console = {.screen = {.descriptor = ours, .unread = g_string_new(NULL)}};
    g_autoptr(GError) error = NULL;
    cr_assert(g_spawn_async_with_fds(folder, (char **)argv, (char **)environment,
                                     G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH_FROM_ENVP,
                                     take_terminal, NULL, &console.pid, theirs, theirs, theirs,
                                     &error),
              "%s", error->message);
    close(theirs);
    return console;
}

static void console_end(console_t *console)
{
    kill(console->pid, SIGKILL);
    waitpid(console->pid, NULL, 0);
    stream_close(&console->screen);
}

/* Returns what was shown, up to the end of `expected`. */
static char *console_type(console_t *console, const char *keys, const char *expected)
{
    cr_assert_eq(write(console->screen.descriptor, keys, strlen(keys)), (ssize_t)strlen(keys));
    char *shown = stream_take_through(&console->screen, expected);
    cr_assert_not_null(shown, "the client ended after:\n%s", console->screen.unread->str);
    return shown;
}

static void log_in_and_walk(console_t *console)
{
    g_free(console_type(console, "", "connect NAME PASSWORD"));
    g_free(console_type(console, "create Ada\r", "Password:"));
    g_autofree char *login = console_type(console, TEST_PASSWORD "\r", "Geese patrol it.");
    assert_lacks(login, TEST_PASSWORD);
    g_free(console_type(console, "north\r", "Flour hangs in the air."));
    g_free(console_type(console, "south\r", "Geese patrol it."));
}

static void outlast_probes_then_freeze(console_t *console, const village_t *village)
{
    g_autoptr(telnet_client_t) watcher = telnet_client_create(village->telnet, "Watcher");
    /* Ada has been silent for as long as it takes to give up on this client. */
    g_autoptr(web_client_t) frozen = web_client_create(village->web, WEB_JSON, "Frozen");
    g_free(console_type(console, "", "Frozen has entered the game."));
    g_autofree char *meanwhile = console_type(console, "", "Frozen has left the game.");
    cr_assert(g_str_is_ascii(meanwhile), "%s", meanwhile);
    assert_lacks(meanwhile, "#");
    g_free(console_type(console, "say still here\r", "You say, \"still here\""));

    kill(console->pid, SIGSTOP);
    telnet_client_await(watcher, "Ada has left the game.");
}

/* The client may send a line before it has noticed that its window has shrunk. */
static void await_narrow_lines(console_t *console)
{
    for (bool is_wrapped = false; !is_wrapped;) {
        g_autofree char *shown = console_type(console, "say one two three four\r", "four\"");
        is_wrapped = strstr(shown, "two\033[0m") != NULL;
    }
}

Test(real_clients, telnet_logs_in_walks_and_answers_probes)
{
    g_autoptr(village_t) village = village_start(SHORT_LINK_TIMEOUT);
    g_autofree char *port = g_strdup_printf("%d", village->telnet);
    console_t console =
        console_start(village, (const char *[]){"inetutils-telnet", "127.0.0.1", port, NULL});
    log_in_and_walk(&console);
    g_free(console_type(&console, "look\r", "\033[1;36mThe Green\033[0m"));
    ioctl(console.screen.descriptor, TIOCSWINSZ, &(struct winsize){24, 20, 0, 0});
    await_narrow_lines(&console);
    ioctl(console.screen.descriptor, TIOCSWINSZ, &(struct winsize){24, 80, 0, 0});
    g_free(console_type(&console, "width off\r", "Lines do not wrap."));
    outlast_probes_then_freeze(&console, village);
    console_end(&console);
}

Test(real_clients, tintin_logs_in_walks_and_answers_probes)
{
    g_autoptr(village_t) village = village_start(SHORT_LINK_TIMEOUT);
    g_autofree char *command = g_strdup_printf("#session warren 127.0.0.1 %d", village->telnet);
    console_t console = console_start(village, (const char *[]){"tt++", "-G", "-e", command, NULL});
    log_in_and_walk(&console);
    outlast_probes_then_freeze(&console, village);
    console_end(&console);
}

Test(real_clients, tintin_reads_gmcp_once_it_is_turned_on)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *script =
        g_strdup_printf("#event {IAC WILL GMCP} {#send {\\xFF\\xFD\\xC9\\}}\n"
                        "#event {IAC SB GMCP Room.Info IAC SE} {#var room {%%0};"
                        "#showme mapped $room[name] in $room[area].}\n"
                        "#session warren 127.0.0.1 %d\n",
                        village->telnet);
    scratch_write(village->scratch, "warren.tin", script);
    console_t console = console_start(village, (const char *[]){"tt++", "-G", "warren.tin", NULL});
    g_free(console_type(&console, "", "connect NAME PASSWORD"));
    g_free(console_type(&console, "create Ada pw\r", "mapped The Green in south."));
    g_free(console_type(&console, "north\r", "mapped The Mill in north."));
    g_free(console_type(&console, "look\r", "\033[1;36mThe Mill"));
    console_end(&console);
}

Test(real_clients, netcat_gets_no_escapes_and_no_telnet_but_prompts_after_its_first_line)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *port = g_strdup_printf("%d", village->telnet);
    console_t console = console_start(village, (const char *[]){"nc", "127.0.0.1", port, NULL});
    g_free(console_type(&console, "", "\n"));
    g_autofree char *shown =
        console_type(&console, "create Ada pw\rnorth\rchat hi\r", "[chat] Ada: hi");
    g_autoptr(GString) text = g_string_new(shown);
    g_string_replace(text, "> \377\371", "", 0);
    cr_assert(g_str_is_ascii(text->str), "%s", text->str);
    assert_lacks(text->str, "\033");
    console_end(&console);
}
