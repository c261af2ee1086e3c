#include "cli/load/routine.h"

#include "messages/errors.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct routine {
    void (*chore)(void *context);
    void *context;
    int rest_ms;
    pthread_t thread;
    int stop_order;
};

static void *repeat_chore(void *data)
{
    const routine_t *routine = data;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    struct pollfd stop = {.fd = routine->stop_order, .events = POLLIN};
    while (poll(&stop, 1, routine->rest_ms) == 0) {
        routine->chore(routine->context);
    }
    return NULL;
}

routine_t *routine_start(void (*chore)(void *context), void *context, int rest_ms, GError **error)
{
    g_autofree routine_t *routine = g_new(routine_t, 1);
    *routine = (routine_t){.chore = chore, .context = context, .rest_ms = rest_ms};
    routine->stop_order = eventfd(0, EFD_CLOEXEC);
    if (routine->stop_order < 0) {
        error_set(error, "cannot make an eventfd: %s", g_strerror(errno));
        return NULL;
    }
    int status = pthread_create(&routine->thread, NULL, repeat_chore, routine);
    if (status != 0) {
        error_set(error, "cannot start a thread: %s", g_strerror(status));
        close(routine->stop_order);
        return NULL;
    }
    return g_steal_pointer(&routine);
}

void routine_stop(routine_t *routine)
{
    eventfd_write(routine->stop_order, 1);
    pthread_join(routine->thread, NULL);
    close(routine->stop_order);
    g_free(routine);
}
