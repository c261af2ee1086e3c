/* A `warren load` that plays until it is interrupted: 10 players, 10 actions a second each. */
#pragma once

#include "tests/support/program.h"

#include <stdio.h>

typedef struct {
    GPid pid;
    FILE *out;
    FILE *err;
} long_run_t;

/* Returns once its progress shows that the bots are playing. `arguments` end in NULL. */
long_run_t long_run_start_with(const char *const *arguments);
#define long_run_start(...) long_run_start_with((const char *const[]){__VA_ARGS__, NULL})

/* Reads new progress until a line has `text`, and returns the number that follows it. */
long long_run_await(const long_run_t *run, const char *text);

/* Waits for its end, and asserts its exit status unless that is -1. */
json_t *long_run_report(const long_run_t *run, int exit_status);
