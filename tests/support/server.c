#include "tests/support/server.h"

#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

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
    g_autofree char *log_path = g_strconcat(data, ".log", NULL);
    server->process = process_await_ready(process_spawn(argv, log_path));
    server->telnet_port = server->process->telnet_port;
    server->web_port = server->process->web_port;
    return server;
}

void server_stop(server_t *server)
{
    process_stop(server->process);
}

void server_kill(server_t *server)
{
    process_kill(server->process);
}

void server_free(server_t *server)
{
    if (server->process->pid != 0) {
        server_stop(server);
    }
    process_free(server->process);
    g_free(server->data);
    g_free(server);
}

char *server_log(const server_t *server)
{
    return process_log(server->process);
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
