#include "tests/support/process.h"

#include "messages/clock.h"
#include "tests/support/program.h"
#include "tests/support/stream.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_US = 10000,
    WAIT_MS = STREAM_WAIT_S * 1000,
};

process_t *process_spawn(char **argv, const char *log_path)
{
    process_t *process = g_new0(process_t, 1);
    process->log_path = g_strdup(log_path);
    int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int output[2];
    cr_assert_eq(pipe2(output, O_CLOEXEC), 0);
    cr_assert(g_spawn_async_with_fds(
                  NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH,
                  program_die_with_parent, NULL, &process->pid, -1, output[1], log, NULL),
              "cannot run %s", argv[0]);
    close(log);
    close(output[1]);
    process->output = output[0];
    return process;
}

char *process_log(const process_t *process)
{
    char *log = NULL;
    cr_assert(g_file_get_contents(process->log_path, &log, NULL, NULL));
    return log;
}

static bool await_output(const process_t *process, int timeout_ms)
{
    struct pollfd source = {.fd = process->output, .events = POLLIN};
    return poll(&source, 1, timeout_ms) > 0;
}

bool process_has_spoken(const process_t *process)
{
    return await_output(process, 0);
}

static uint16_t port_after(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found != NULL ? (uint16_t)g_ascii_strtoull(strchr(found, ':') + 1, NULL, 10) : 0;
}

process_t *process_await_ready(process_t *process)
{
    g_autoptr(GString) line = g_string_new(NULL);
    char byte = 0;
    while (byte != '\n' && await_output(process, WAIT_MS) && read(process->output, &byte, 1) == 1) {
        g_string_append_c(line, byte);
    }
    g_autofree char *log = process_log(process);
    cr_assert(g_str_has_prefix(line->str, "ready"), "the server did not start:\n%s", log);
    process->bus_port = port_after(line->str, " bus=");
    process->metrics_port = port_after(line->str, " metrics=");
    process->telnet_port = port_after(line->str, " telnet=");
    process->web_port = port_after(line->str, " web=");
    return process;
}

void process_await_log(const process_t *process, const char *text)
{
    for (int64_t deadline_ms = clock_now_ms() + WAIT_MS;; g_usleep(POLL_US)) {
        g_autofree char *log = process_log(process);
        if (strstr(log, text) != NULL) {
            return;
        }
        cr_assert_lt(clock_now_ms(), deadline_ms, "no \"%s\" in:\n%s", text, log);
    }
}

void process_await_exit(process_t *process, int status, const char *text)
{
    int outcome = -1;
    int64_t deadline_ms = clock_now_ms() + WAIT_MS;
    while (waitpid(process->pid, &outcome, WNOHANG) == 0 && clock_now_ms() < deadline_ms) {
        g_usleep(POLL_US);
    }
    g_autofree char *log = process_log(process);
    cr_assert_eq(outcome, W_EXITCODE(status, 0), "its wait status is %d:\n%s", outcome, log);
    process->pid = 0;
    assert_contains(log, text);
}

static void send_signal(const process_t *process, int number)
{
    cr_assert_gt(process->pid, 0);
    kill(process->pid, number);
}

void process_stop(process_t *process)
{
    send_signal(process, SIGTERM);
    process_await_exit(process, 0, "");
}

void process_kill(process_t *process)
{
    int status = 0;
    send_signal(process, SIGKILL);
    waitpid(process->pid, &status, 0);
    process->pid = 0;
    g_autofree char *log = process_log(process);
    cr_assert_eq(status, SIGKILL, "it had already ended:\n%s", log);
}

void process_pause(const process_t *process)
{
    send_signal(process, SIGSTOP);
    waitpid(process->pid, NULL, WUNTRACED);
}

void process_resume(const process_t *process)
{
    send_signal(process, SIGCONT);
}

void process_free(void *data)
{
    process_t *process = data;
    close(process->output);
    g_free(process->log_path);
    g_free(process);
}
