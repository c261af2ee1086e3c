/* A server under test: a child pinned to one core, which dies with its parent. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct process process_t;

enum {
    PROCESS_BOTH_CORES = -1 /* As a `core`: the servers' and the generator's. */
};

/* Pins this process to one core, and gives another for the servers. */
bool process_split_cores(int *server_core, GError **error);

/* Returns at once. Its stderr is added to the file `log_path`. */
process_t *process_spawn(const char *const *argv, int core, const char *log_path, GError **error);

/* Returns once the program has printed a line that starts with `ready`. */
process_t *process_start(const char *const *argv, int core, const char *log_path, GError **error);

/* Kills it. `process` may be NULL. */
void process_free(process_t *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(process_t, process_free)

/* What followed `web=` in that line, or NULL. */
const char *process_web_address(const process_t *process);

/* User and system time, over all its threads. */
int64_t process_cpu_ns(const process_t *process);
int64_t process_own_cpu_ns(void);

int64_t process_resident_bytes(const process_t *process);

/* What it has had written to disk. */
int64_t process_written_bytes(const process_t *process);
