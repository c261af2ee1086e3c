#include "messages/station_thread.h"

#include "messages/clock.h"
#include "messages/errors.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    WIND_DOWN_MS_MAX = 5000,
    WIND_DOWN_CHECK_MS = 1,
    SLEEP_MS_MAX = 60 * 60 * 1000,
    THREAD_NAME_BYTES = 16,
};

struct station_thread {
    station_t station;
    mailbox_t *mailbox;
    pthread_t thread;
    int doorbell; /* Rung when `is_stopping` is set. */
    atomic_bool is_stopping;
    bool has_wound_down;
};

static void wind_down(station_thread_t *thread)
{
    const station_t *station = &thread->station;
    int64_t give_up_at_ms = clock_now_ms() + WIND_DOWN_MS_MAX;
    struct pollfd mail = {.fd = mailbox_descriptor(thread->mailbox), .events = POLLIN};
    while (!thread->has_wound_down && clock_now_ms() < give_up_at_ms) {
        mailbox_pump(thread->mailbox, clock_now_ms());
        thread->has_wound_down =
            station->wind_down == NULL || station->wind_down(station->self, clock_now_ms());
        poll(&mail, 1, thread->has_wound_down ? 0 : WIND_DOWN_CHECK_MS);
    }
}

static void *serve(void *data)
{
    station_thread_t *thread = data;
    char name[THREAD_NAME_BYTES];
    g_strlcpy(name, thread->station.mailbox, sizeof(name));
    pthread_setname_np(pthread_self(), name);

    struct pollfd sources[] = {
        {.fd = mailbox_descriptor(thread->mailbox), .events = POLLIN},
        {.fd = thread->doorbell, .events = POLLIN},
    };
    while (!thread->is_stopping) {
        int64_t deadline_ms = mailbox_pump(thread->mailbox, clock_now_ms());
        int64_t wait_ms = deadline_ms - clock_now_ms();
        if (wait_ms > 0) {
            poll(sources, G_N_ELEMENTS(sources), (int)MIN(wait_ms, SLEEP_MS_MAX));
        }
    }
    wind_down(thread);
    return NULL;
}

static void thread_free(station_thread_t *thread)
{
    mailbox_close(thread->mailbox);
    if (thread->doorbell >= 0) {
        close(thread->doorbell);
    }
    g_free(thread);
}

static bool launch(station_thread_t *thread, const char *const *partners, GError **error)
{
    thread->mailbox = mailbox_open(&thread->station, error);
    if (thread->mailbox == NULL) {
        return false;
    }
    for (; partners != NULL && *partners != NULL; partners++) {
        if (!mailbox_pair_with(thread->mailbox, *partners, error)) {
            return false;
        }
    }
    thread->doorbell = eventfd(0, EFD_CLOEXEC);
    int cause = thread->doorbell < 0 ? errno : pthread_create(&thread->thread, NULL, serve, thread);
    if (cause != 0) {
        return FAIL(error, "cannot start %s: %s", thread->station.mailbox, g_strerror(cause));
    }
    return true;
}

station_thread_t *station_thread_start(const station_t *station, const char *const *partners,
                                       GError **error)
{
    station_thread_t *thread = g_new0(station_thread_t, 1);
    thread->station = *station;
    thread->doorbell = -1;
    if (!launch(thread, partners, error)) {
        thread_free(thread);
        return NULL;
    }
    return thread;
}

void station_thread_ask_to_stop(station_thread_t *thread)
{
    thread->is_stopping = true;
    eventfd_write(thread->doorbell, 1);
}

bool station_thread_stop(station_thread_t *thread)
{
    if (thread == NULL) {
        return true;
    }
    station_thread_ask_to_stop(thread);
    pthread_join(thread->thread, NULL);
    bool has_wound_down = thread->has_wound_down;
    thread_free(thread);
    return has_wound_down;
}
