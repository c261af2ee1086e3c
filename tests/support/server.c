#include "tests/support/server.h"

#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READY_LINE_BYTES_MAX = 512
};

static uint16_t port_after(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    cr_assert_not_null(found, "no %s in: %s", label, line);
    return (uint16_t)g_ascii_strtoull(found + strlen(label), NULL, 10);
}

static void await_ready(server_t *server, int output)
{
    FILE *stream = fdopen(output, "r");
    char line[READY_LINE_BYTES_MAX] = "";
    if (fgets(line, sizeof(line), stream) == NULL || !g_str_has_prefix(line, "ready")) {
        cr_assert_fail("the server did not start:\n%s", server_log(server));
    }
    fclose(stream);
    server->telnet_port = port_after(line, "telnet=127.0.0.1:");
    server->web_port = port_after(line, "web=127.0.0.1:");
}

server_t *server_start_with(const char *world, const char *data, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program_path(), "run", world, "--data", data, "--telnet",
                            "127.0.0.1:0", "--web", "127.0.0.1:0", "--set", "passwords.passes=1",
                            "--set", "passwords.memory_kib=8", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    server_t *server = g_new0(server_t, 1);
    server->data = g_strdup(data);
    server->log_path = g_strconcat(data, ".log", NULL);
    int log = open(server->log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int output[2];
    cr_assert_eq(pipe2(output, O_CLOEXEC), 0);
    cr_assert(g_spawn_async_with_fds(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                     program_die_with_parent, NULL, &server->pid, -1, output[1],
                                     log, NULL));
    close(log);
    close(output[1]);
    await_ready(server, output[0]);
    return server;
}

static int signal_and_wait(server_t *server, int signal_number)
{
    int status = 0;
    cr_assert_gt(server->pid, 0);
    kill(server->pid, signal_number);
    waitpid(server->pid, &status, 0);
    server->pid = 0;
    return status;
}

void server_stop(server_t *server)
{
    int status = signal_and_wait(server, SIGTERM);
    g_autofree char *log = server_log(server);
    cr_assert_eq(status, 0, "the server ended with wait status %d:\n%s", status, log);
}

void server_kill(server_t *server)
{
    int status = signal_and_wait(server, SIGKILL);
    g_autofree char *log = server_log(server);
    cr_assert_eq(status, SIGKILL, "the server had already ended:\n%s", log);
}

void server_free(server_t *server)
{
    if (server->pid != 0) {
        server_stop(server);
    }
    g_free(server->data);
    g_free(server->log_path);
    g_free(server);
}

char *server_log(const server_t *server)
{
    char *log = NULL;
    cr_assert(g_file_get_contents(server->log_path, &log, NULL, NULL));
    return log;
}

json_t *server_admin_with(const server_t *server, const char *const *words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "admin", "--data", server->data, "--json", NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    g_autoptr(outcome_t) outcome = program_run_with((const char *const *)arguments);
    cr_assert_eq(outcome->status, 0, "admin %s failed: %s", words[0], outcome->err);
    return outcome_json(outcome);
}

int connect_to_port(uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(descriptor, (struct sockaddr *)&address, sizeof(address)), 0);
    int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
    return descriptor;
}
