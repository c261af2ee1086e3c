#include "cli/load/pacer.h"

#include "messages/errors.h"

#include <sys/timerfd.h>
#include <unistd.h>

enum {
    BURST_TURNS_MAX = 256 /* A sender that has fallen behind must still read its answers. */
};

struct pacer {
    uv_poll_t poll;
    int timer;
    schedule_t *schedule; /* NULL once closed. */
    pacer_hook_t hook;
    void *context;
};

/* Setting the timer also clears its last expiry, so it is never read. */
static void set_timer(pacer_t *pacer)
{
    struct itimerspec setting = {0};
    if (schedule_turns_left(pacer->schedule) > 0) {
        int64_t next_us = schedule_next_us(pacer->schedule);
        setting.it_value.tv_sec = next_us / G_USEC_PER_SEC;
        setting.it_value.tv_nsec = next_us % G_USEC_PER_SEC * 1000;
    }
    timerfd_settime(pacer->timer, TFD_TIMER_ABSTIME, &setting, NULL);
}

static void on_due(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    pacer_t *pacer = poll->data;
    int64_t now_us = g_get_monotonic_time();
    turn_t turn;
    for (int i = 0; i < BURST_TURNS_MAX && schedule_take(pacer->schedule, now_us, &turn); i++) {
        pacer->hook(pacer->context, &turn);
        if (pacer->schedule == NULL) {
            return;
        }
    }
    set_timer(pacer);
}

pacer_t *pacer_new(uv_loop_t *loop, pacer_hook_t hook, void *context, GError **error)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (timer < 0) {
        error_set(error, "cannot make a timer: %s", g_strerror(errno));
        return NULL;
    }
    pacer_t *pacer = g_new(pacer_t, 1);
    *pacer = (pacer_t){.timer = timer, .hook = hook, .context = context};
    uv_poll_init(loop, &pacer->poll, timer);
    pacer->poll.data = pacer;
    return pacer;
}

void pacer_start(pacer_t *pacer, schedule_t *schedule)
{
    pacer->schedule = schedule;
    set_timer(pacer);
    uv_poll_start(&pacer->poll, UV_READABLE, on_due);
}

static void on_closed(uv_handle_t *handle)
{
    pacer_t *pacer = handle->data;
    close(pacer->timer);
    g_free(pacer);
}

void pacer_close(pacer_t *pacer)
{
    if (pacer != NULL) {
        pacer->schedule = NULL;
        uv_close((uv_handle_t *)&pacer->poll, on_closed);
    }
}
