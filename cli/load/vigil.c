#include "cli/load/vigil.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    PROGRESS_EVERY_MS = 1000,
    NEWS_EVERY_MS = 50,
};

typedef struct {
    swarm_t *swarm;
    scout_t *scout;
    uint32_t players;
    uint64_t actions_shown;
    uv_timer_t progress;
    uv_timer_t news;
} vigil_t;

/* A flag, since a signal may come between swarms, when no loop runs. */
static atomic_bool is_interrupted;

static void on_signal(G_GNUC_UNUSED int number)
{
    is_interrupted = true;
}

void vigil_catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool vigil_is_interrupted(void)
{
    return is_interrupted;
}

static void show_progress(uv_timer_t *timer)
{
    vigil_t *vigil = timer->data;
    const tally_t *tally = swarm_tally(vigil->swarm);
    swarm_phase_t phase = swarm_phase(vigil->swarm);
    if (phase == SWARM_LOGGING_IN) {
        fprintf(stderr, "logging in: %u of %u\n", tally->online, vigil->players);
        return;
    }
    if (swarm_played_us(vigil->swarm) < 0) {
        fputs("warming up\n", stderr);
        return;
    }
    uint64_t actions = score_actions(&tally->total);
    fprintf(stderr,
            "%6.1f s  %u players  %" PRIu64 " actions (+%" PRIu64 ")  %" PRIu64 " waiting  %" PRIu64
            " handoffs  %" PRIu64 " errors  p99 %.1f ms\n",
            (double)swarm_played_us(vigil->swarm) / G_USEC_PER_SEC, tally->online, actions,
            actions - vigil->actions_shown, tally->sent - tally->total.latency.count,
            tally->handoffs, tally->errors, histogram_percentile_ms(&tally->total.latency, 99));
    vigil->actions_shown = actions;
}

static void pass_on_news(uv_timer_t *timer)
{
    vigil_t *vigil = timer->data;
    if (vigil_is_interrupted()) {
        swarm_interrupt(vigil->swarm);
    }
    survey_t *survey = scout_take(vigil->scout);
    if (survey != NULL) {
        swarm_update(vigil->swarm, survey);
    }
}

static void repeat(uv_loop_t *loop, uv_timer_t *timer, vigil_t *vigil, uv_timer_cb call,
                   uint64_t every_ms)
{
    uv_update_time(loop);
    uv_timer_init(loop, timer);
    timer->data = vigil;
    uv_timer_start(timer, call, every_ms, every_ms);
    uv_unref((uv_handle_t *)timer);
}

/* The vigil's own handles do not keep the loop alive. */
void vigil_over_swarm(uv_loop_t *loop, swarm_t *swarm, scout_t *scout, uint32_t players)
{
    vigil_t vigil = {.swarm = swarm, .scout = scout, .players = players};
    repeat(loop, &vigil.progress, &vigil, show_progress, PROGRESS_EVERY_MS);
    repeat(loop, &vigil.news, &vigil, pass_on_news, NEWS_EVERY_MS);
    uv_run(loop, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&vigil.progress, NULL);
    uv_close((uv_handle_t *)&vigil.news, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
}
