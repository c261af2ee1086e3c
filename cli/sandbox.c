#include "cli/sandbox.h"

#include "messages/endpoint.h"
#include "messages/errors.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS_MAX = 16,
    LOG_MODE = 0600,
};

typedef struct {
    pid_t parent;
    const cpu_set_t *cores;
} birth_t;

static void set_up_child(void *data)
{
    const birth_t *birth = data;
    sigset_t none;
    sigemptyset(&none);
    /* A parent that died before the prctl sends no signal. */
    bool is_tied = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == birth->parent;
    if (!is_tied || setpgid(0, 0) != 0 || pthread_sigmask(SIG_SETMASK, &none, NULL) != 0 ||
        (birth->cores != NULL && sched_setaffinity(0, sizeof(cpu_set_t), birth->cores) != 0)) {
        _exit(1);
    }
}

/* etcd takes options from the environment too, where they would be meant for a real cluster. */
static GStrv child_environment(void)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **entry = environ; *entry != NULL; entry++) {
        if (!g_str_has_prefix(*entry, "ETCD_") ||
            g_str_has_prefix(*entry, "ETCD_UNSUPPORTED_ARCH=")) {
            g_strv_builder_add(kept, *entry);
        }
    }
    return g_strv_builder_end(kept);
}

bool sandbox_spawn(const child_plan_t *plan, GPid *pid, int *output, GError **error)
{
    int log = open(plan->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, LOG_MODE);
    if (log < 0) {
        return FAIL(error, "cannot write %s: %s", plan->log_path, g_strerror(errno));
    }
    birth_t birth = {.parent = getpid(), .cores = plan->cores};
    g_auto(GStrv) environment = child_environment();
    bool has_spawned = g_spawn_async_with_pipes_and_fds(
        NULL, plan->argv, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, set_up_child, &birth, -1, -1, log, NULL,
        NULL, 0, pid, NULL, output, NULL, error);
    close(log);
    return has_spawned;
}

char *sandbox_reserve_port(arena_t *arena, int *holder, GError **error)
{
    endpoint_t port;
    int on = 1;
    *holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (*holder < 0 || !endpoint_parse("127.0.0.1:0", &port, NULL) ||
        setsockopt(*holder, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on)) != 0 ||
        bind(*holder, (struct sockaddr *)&port.address, port.size) != 0 ||
        getsockname(*holder, (struct sockaddr *)&port.address, &port.size) != 0) {
        error_set(error, "cannot find a free port: %s", g_strerror(errno));
        return NULL;
    }
    g_autofree char *address = endpoint_format(&port);
    return arena_strdup(arena, address);
}

const char *const *sandbox_etcd_command(arena_t *arena, const char *folder, const char *clients,
                                        const char *peers)
{
    const char *argv[] = {"etcd",
                          arena_printf(arena, "--data-dir=%s/etcd", folder),
                          arena_printf(arena, "--listen-client-urls=http://%s", clients),
                          arena_printf(arena, "--advertise-client-urls=http://%s", clients),
                          arena_printf(arena, "--listen-peer-urls=http://%s", peers),
                          arena_printf(arena, "--initial-advertise-peer-urls=http://%s", peers),
                          arena_printf(arena, "--initial-cluster=default=http://%s", peers),
                          NULL};
    return memcpy(arena_alloc_raw(arena, sizeof(argv)), argv, sizeof(argv));
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

void sandbox_remove_folder(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
}
