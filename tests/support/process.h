/* A server that a test has started. It dies with the test, and each wait for it has a limit. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GPid pid;   /* 0 once it has ended. */
    int output; /* Its stdout. */
    char *log_path;
    /* From its `ready` line. */
    uint16_t bus_port;
    uint16_t metrics_port;
    uint16_t telnet_port;
    uint16_t web_port;
} process_t;

/* Returns at once. Its stderr goes to `log_path`. */
process_t *process_spawn(char **argv, const char *log_path);

/* Only once it has ended. */
void process_free(void *data);

/* Returns `process`. */
process_t *process_await_ready(process_t *process);

/* Whether it has printed anything that has not been read. */
bool process_has_spoken(const process_t *process);

/* What it has logged so far. The caller owns it. */
char *process_log(const process_t *process);
void process_await_log(const process_t *process, const char *text);

/* Waits for its end, and asserts its status and that it has logged `text`. */
void process_await_exit(process_t *process, int status, const char *text);

/* Sends SIGTERM, and asserts that it exits with 0. */
void process_stop(process_t *process);

/* These two return once SIGKILL, or SIGSTOP, has taken effect. */
void process_kill(process_t *process);
void process_pause(const process_t *process);
void process_resume(const process_t *process);
