/* What it takes to run servers for a while on this machine, and leave nothing behind. */
#pragma once

#include "messages/arena.h"

#include <sched.h>
#include <stdbool.h>

typedef struct {
    const char *const *argv; /* The program is looked up in PATH. */
    const char *log_path;    /* Its stderr is added to this file. */
    const cpu_set_t *cores;  /* NULL for any. */
} child_plan_t;

/* Starts a child that a terminal's signals do not reach, and that the kernel kills when the
 * calling thread ends. The caller reaps it, and closes `*output`, which is its stdout. */
bool sandbox_spawn(const child_plan_t *plan, GPid *pid, int *output, GError **error);

/* HOST:PORT of a free loopback port. A server can listen there again and again, and nobody else is
 * given it until `*holder` is closed. */
char *sandbox_reserve_port(arena_t *arena, int *holder, GError **error);

/* The command for an etcd of one member, with its data in `folder`. The addresses are HOST:PORT. */
const char *const *sandbox_etcd_command(arena_t *arena, const char *folder, const char *clients,
                                        const char *peers);

/* Removes it with all that is in it. */
void sandbox_remove_folder(const char *folder);
