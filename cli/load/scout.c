#include "cli/load/scout.h"

#include "messages/errors.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    SURVEY_EVERY_MS = 1000,
};

struct scout {
    const admin_target_t *target;
    pthread_t thread;
    int stop_order;
    survey_t *_Atomic newest;
};

static void *keep_surveying(void *data)
{
    scout_t *scout = data;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    struct pollfd stop = {.fd = scout->stop_order, .events = POLLIN};
    while (poll(&stop, 1, SURVEY_EVERY_MS) == 0) {
        /* A new connection each time, as the process that answered last may be gone. */
        g_autoptr(admin_client_t) admin = admin_client_connect_to(scout->target, NULL);
        survey_t *survey = admin != NULL ? survey_take(admin, NULL) : NULL;
        if (survey != NULL) {
            survey_free(atomic_exchange(&scout->newest, survey));
        }
    }
    return NULL;
}

scout_t *scout_start(const admin_target_t *target, GError **error)
{
    g_autofree scout_t *scout = g_new0(scout_t, 1);
    scout->target = target;
    scout->stop_order = eventfd(0, EFD_CLOEXEC);
    if (scout->stop_order < 0) {
        error_set(error, "cannot make an eventfd: %s", g_strerror(errno));
        return NULL;
    }
    int status = pthread_create(&scout->thread, NULL, keep_surveying, scout);
    if (status != 0) {
        error_set(error, "cannot start a thread: %s", g_strerror(status));
        close(scout->stop_order);
        return NULL;
    }
    return g_steal_pointer(&scout);
}

void scout_stop(scout_t *scout)
{
    eventfd_write(scout->stop_order, 1);
    pthread_join(scout->thread, NULL);
    close(scout->stop_order);
    survey_free(scout_take(scout));
    g_free(scout);
}

survey_t *scout_take(scout_t *scout)
{
    return atomic_exchange(&scout->newest, NULL);
}
