/* Runs the built `warren`, as a user would. Children die with the test that started them. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    int status; /* -1 if a signal ended it. */
    char *out;
    char *err;
} outcome_t;

void outcome_free(outcome_t *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outcome_t, outcome_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

const char *program_path(void);

/* For g_spawn: has the kernel kill the child when the test's process ends. */
void program_die_with_parent(void *unused);

/* Runs it to its end with the given arguments, which end in NULL. */
outcome_t *program_run_with(const char *const *arguments);
#define program_run(...) program_run_with((const char *const[]){__VA_ARGS__, NULL})

/* The same for the program that `argv` starts with, which is looked up in PATH. */
outcome_t *program_run_other(const char *const *argv);

/* Takes `outcome`, and asserts its status and that `reason` is on its stderr. */
void outcome_expect(outcome_t *outcome, int status, const char *reason);

/* Parses what it printed. The caller owns the result. */
json_t *outcome_json(const outcome_t *outcome);

/* The integer at `key`, which must be there. */
json_int_t json_count(const json_t *object, const char *key);
