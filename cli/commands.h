/* The subcommands, and what they share. Each takes the arguments from its own name on. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
};

#define DEFAULT_DATA_FOLDER "./data"

int command_admin(int argc, char **argv);
int command_audit(int argc, char **argv);
int command_chaos(int argc, char **argv);
int command_check(int argc, char **argv);
int command_gateway(int argc, char **argv);
int command_import(int argc, char **argv);
int command_keygen(int argc, char **argv);
int command_load(int argc, char **argv);
int command_new(int argc, char **argv);
int command_run(int argc, char **argv);
int command_schema(int argc, char **argv);
int command_shard(int argc, char **argv);
int command_test(int argc, char **argv);

typedef struct {
    const char *operands; /* For the usage line, such as "WORLD". */
    const char *summary;
    const char *epilogue; /* May be NULL. */
    const GOptionEntry *options;
    GOptionGroup *shared; /* Options that other commands have too, or NULL. Parsing frees it. */
    int operands_min;
    int operands_max;
} usage_t;

/* A group for `usage_t.shared`, which starts with `entries`. */
GOptionGroup *command_group_new(const GOptionEntry *entries);

/* Parses the options and leaves the operands in `(*argv)[1]` onward. Prints `--help` and exits.
 * Returns false, having said why, on wrong usage. */
bool command_parse(const usage_t *usage, int *argc, char ***argv);

/* Prints the problem and a pointer to `--help`. Returns STATUS_USAGE. */
int command_misused(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints the error. Returns STATUS_FAILED. */
int command_failed(const GError *error);

/* The same, and with `json` also as `{"ok": false, "error": ...}` on stdout. */
int command_failed_in(bool json, const GError *error);

/* Prints `json` on a line of stdout, and releases it. */
void command_print_json(json_t *json);

/* Flushes stdout. Returns 0, or the errno of the first write to it that failed. */
int command_flush(void);

/* Lets the process have as many sockets as the system allows it. */
void command_raise_file_limit(void);

/* Does that, and fails unless it allows a socket for each player and `spare` more files. */
bool command_claim_files(unsigned players, unsigned spare, GError **error);
