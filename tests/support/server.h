/* A real `warren run` on free loopback ports, with cheap password hashing. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/program.h"

#include <stdint.h>

typedef struct {
    process_t *process;
    char *data;
    uint16_t telnet_port;
    uint16_t web_port;
} server_t;

/* Returns once it is ready. `arguments` are added to its command line and end in NULL. */
server_t *server_start_with(const char *world, const char *data, const char *const *arguments);
#define server_start(world, data, ...) \
    server_start_with(world, data, (const char *const[]){__VA_ARGS__, NULL})

/* Sends SIGTERM, and asserts that it exits with 0. */
void server_stop(server_t *server);

/* Sends SIGKILL and waits for the end. */
void server_kill(server_t *server);

/* Stops it if it still runs. */
void server_free(server_t *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(server_t, server_free)

/* What it has logged so far. The caller owns it. */
char *server_log(const server_t *server);

/* Runs `warren admin --json` with the given words, and asserts that it succeeds. */
json_t *server_admin_with(const server_t *server, const char *const *words);
#define server_admin(server, ...) \
    server_admin_with(server, (const char *const[]){__VA_ARGS__, NULL})

/* A blocking TCP socket connected to a loopback port. */
int connect_to_port(uint16_t port);
