#include "cli/load/swarm.h"

#include "cli/load/director.h"
#include "cli/load/pacer.h"
#include "cli/load/referee.h"
#include "cli/load/resumer.h"
#include "messages/errors.h"

#include <time.h>

enum {
    LINGER_CHECK_MS = 20
};

struct swarm {
    swarm_plan_t plan;
    swarm_phase_t phase;
    uv_timer_t phase_timer;
    gateways_t *gateways;
    resumer_t *resumer;
    survey_t *newest_survey; /* NULL until the first update. */
    const atlas_t *atlas;
    director_t *director;
    bot_hooks_t hooks;
    bot_t **bots;
    uint32_t dialled;
    uint32_t settled; /* Bots that have done their steps on login. */
    uint64_t awaited; /* Requests that are unanswered. */
    schedule_t *schedule;
    pacer_t *pacer; /* NULL once no more is to be sent. */
    int64_t started_us;
    int64_t started_cpu_us;
    int64_t last_resume_us;
    tally_t *tally;
    GError *failure;
};

static int64_t thread_cpu_us(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

static uint64_t turns_to_send(const swarm_t *swarm)
{
    return swarm->pacer != NULL ? schedule_turns_left(swarm->schedule) : 0;
}

static uint64_t undelivered(const swarm_t *swarm)
{
    return swarm->plan.checks_delivery ? tally_undelivered(swarm->tally) : 0;
}

static void close_the_books(swarm_t *swarm)
{
    tally_t *tally = swarm->tally;
    tally->elapsed_us = MAX(swarm_played_us(swarm), 0);
    timeline_end(tally->timeline, swarm->started_us + tally->elapsed_us);
    tally->cpu_us = thread_cpu_us() - swarm->started_cpu_us;
    if (tally->retired < swarm->plan.players && turns_to_send(swarm) > 0) {
        tally_errors(tally, "unsent", turns_to_send(swarm), "the generator could not keep up");
    }
    if (undelivered(swarm) > 0) {
        tally_errors(tally, "undelivered", undelivered(swarm),
                     "a bot did not hear what another said in its room");
    }
    if (scenario_walks(swarm->plan.scenario)) {
        for (uint32_t i = 0; i < swarm->plan.players; i++) {
            tally->stranded += outlook_count(bot_outlook(swarm->bots[i]), SHELF_EXITS) == 0;
        }
    }
}

static void end(swarm_t *swarm)
{
    if (swarm->phase == SWARM_ENDED) {
        return;
    }
    if (swarm->phase == SWARM_PLAYING || swarm->phase == SWARM_DRAINING) {
        close_the_books(swarm);
    }
    swarm->phase = SWARM_ENDED;
    g_clear_pointer(&swarm->pacer, pacer_close);
    uv_close((uv_handle_t *)&swarm->phase_timer, NULL);
    resumer_close(swarm->resumer);
    for (uint32_t i = 0; i < swarm->dialled; i++) {
        bot_retire(swarm->bots[i]);
    }
}

static bool has_teleport_under_way(const swarm_t *swarm)
{
    for (uint32_t i = 0; i < swarm->plan.players; i++) {
        if (bot_is_playing(swarm->bots[i]) && outlook_is_teleporting(bot_outlook(swarm->bots[i]))) {
            return true;
        }
    }
    return false;
}

static void linger(uv_timer_t *timer)
{
    swarm_t *swarm = timer->data;
    int64_t lingered_us = swarm_played_us(swarm) - swarm->tally->elapsed_us;
    if (has_teleport_under_way(swarm) && lingered_us < (int64_t)SWARM_DRAIN_S * G_USEC_PER_SEC) {
        uv_timer_start(timer, linger, LINGER_CHECK_MS, 0);
    } else {
        end(swarm);
    }
}

static void end_if_drained(swarm_t *swarm)
{
    if (swarm->phase == SWARM_DRAINING && turns_to_send(swarm) == 0 && swarm->awaited == 0 &&
        undelivered(swarm) == 0 && resumer_count(swarm->resumer) == 0) {
        close_the_books(swarm);
        swarm->phase = SWARM_LINGERING;
        linger(&swarm->phase_timer);
    }
}

static void set_phase(swarm_t *swarm, swarm_phase_t phase, int64_t limit_ms, uv_timer_cb on_limit)
{
    swarm->phase = phase;
    uv_update_time(swarm->phase_timer.loop);
    uv_timer_start(&swarm->phase_timer, on_limit, (uint64_t)limit_ms, 0);
}

static void on_drain_limit(uv_timer_t *timer)
{
    end(timer->data);
}

static void start_draining(uv_timer_t *timer)
{
    swarm_t *swarm = timer->data;
    set_phase(swarm, SWARM_DRAINING, MAX(SWARM_DRAIN_S * 1000, swarm->plan.drain_ms),
              on_drain_limit);
    end_if_drained(swarm);
}

static void play_turn(swarm_t *swarm, const turn_t *turn)
{
    bot_t *bot = swarm->bots[turn->player];
    tally_t *tally = swarm->tally;
    intent_t intent;
    bool idle = !director_choose(swarm->director, turn, &intent);
    if (idle) {
        intent = (intent_t){.kind = ACTION_LOOK};
    }
    if (swarm->plan.scenario->is_careful && action_moves_an_item(intent.kind)) {
        intent.quantity = 1;
    }
    int64_t late_us = g_get_monotonic_time() - turn->intended_us;
    if (!bot_act(bot, &intent, turn->intended_us)) {
        tally_errors(tally, "unsent", 1, "%s already had %d requests unanswered", bot_name(bot),
                     BOT_UNANSWERED_MAX);
        return;
    }
    swarm->awaited++;
    if (tally_measures(tally, turn->intended_us)) {
        histogram_record(&tally->lateness, late_us);
        tally->sent++;
        tally->idle += idle;
    }
}

static void on_turn(void *context, const turn_t *turn)
{
    swarm_t *swarm = context;
    const bot_t *bot = swarm->bots[turn->player];
    bool waits = swarm->plan.scenario->is_careful && bot_awaits_reply(bot);
    if (!bot_is_retired(bot) && !waits) {
        play_turn(swarm, turn);
    }
    end_if_drained(swarm);
}

static void on_news(void *context, bot_t *bot, news_t news)
{
    swarm_t *swarm = context;
    referee_count_news(swarm->tally, swarm->atlas, bot, news);
    if (news == NEWS_HEARD_BOT) {
        end_if_drained(swarm);
    }
}

static void retire(swarm_t *swarm, bot_t *bot)
{
    resumer_forget(swarm->resumer, bot);
    swarm->tally->retired++;
    bot_retire(bot);
    if (swarm->tally->retired == swarm->plan.players) {
        end(swarm);
    }
    end_if_drained(swarm);
}

static void give_up_on(void *context, bot_t *bot, const char *reason)
{
    swarm_t *swarm = context;
    tally_errors(swarm->tally, "not_resumed", 1, "%s: %s", bot_name(bot), reason);
    retire(swarm, bot);
}

static void on_lost(void *context, bot_t *bot, loss_t loss, const char *reason)
{
    swarm_t *swarm = context;
    if (swarm->phase == SWARM_LOGGING_IN) {
        g_autofree char *printable = g_strescape(reason, "\"");
        error_set(&swarm->failure, "%s cannot log in at %s: %s", bot_name(bot),
                  dialer_address(bot_dialer(bot)), printable);
        end(swarm);
        return;
    }
    bool was_away = resumer_has(swarm->resumer, bot);
    if (!was_away) {
        tally_set_online(swarm->tally, swarm->tally->online - 1);
        swarm->tally->disconnects++;
        tally_errors(swarm->tally, loss == LOSS_PROTOCOL ? "protocol" : "disconnected", 1, "%s: %s",
                     bot_name(bot), reason);
    }
    if (loss == LOSS_LINK) {
        resumer_note_loss(swarm->resumer, bot, reason);
    } else if (was_away) {
        give_up_on(swarm, bot, reason);
    } else {
        retire(swarm, bot);
    }
}

static void start_measuring(uv_timer_t *timer)
{
    swarm_t *swarm = timer->data;
    swarm->started_cpu_us = thread_cpu_us();
    swarm->tally->handoffs = 0;
    swarm->tally->fights = (fights_t){0};
    swarm->tally->travels = (travels_t){0};
    int64_t left_ms = swarm->plan.duration_ms - swarm_played_us(swarm) / 1000;
    set_phase(swarm, SWARM_PLAYING, MAX(left_ms, 0), start_draining);
}

static void start_playing(swarm_t *swarm)
{
    const swarm_plan_t *plan = &swarm->plan;
    int64_t now_us = g_get_monotonic_time();
    swarm->started_us = now_us + plan->warm_up_ms * 1000;
    swarm->started_cpu_us = thread_cpu_us();
    tally_start(swarm->tally, swarm->started_us, plan->duration_ms * 1000);
    swarm->schedule = director_plan_turns(swarm->director, now_us);
    pacer_start(swarm->pacer, swarm->schedule);
    if (plan->warm_up_ms > 0) {
        set_phase(swarm, SWARM_PLAYING, plan->warm_up_ms, start_measuring);
    } else {
        start_measuring(&swarm->phase_timer);
    }
}

static void on_login_stalled(uv_timer_t *timer)
{
    swarm_t *swarm = timer->data;
    error_set(&swarm->failure, "%u of %u players logged in, and then none for %d s",
              swarm->tally->online, swarm->plan.players, SWARM_LOGIN_STALL_S);
    end(swarm);
}

static void dial_more(swarm_t *swarm)
{
    set_phase(swarm, SWARM_LOGGING_IN, SWARM_LOGIN_STALL_S * 1000, on_login_stalled);
    uint32_t wanted = MIN(swarm->plan.players, swarm->tally->online + WEBSOCKET_OPENING_MAX);
    while (swarm->dialled < wanted) {
        dialer_t *dialer = gateways_next(swarm->gateways, NULL);
        if (!bot_connect(swarm->bots[swarm->dialled++], dialer, &swarm->failure)) {
            g_prefix_error(&swarm->failure, "player %u ", swarm->dialled);
            end(swarm);
            return;
        }
    }
}

/* Takes the bot's next step on login. Play starts once no bot has one left. */
static void settle_in(swarm_t *swarm, bot_t *bot)
{
    intent_t intent;
    if (director_next_on_login(swarm->director, bot, &intent)) {
        swarm->awaited += bot_act(bot, &intent, g_get_monotonic_time());
    } else {
        swarm->settled++;
    }
    if (swarm->settled == swarm->plan.players) {
        start_playing(swarm);
    } else {
        dial_more(swarm);
    }
}

static void on_finished(void *context, bot_t *bot, const bot_result_t *result)
{
    swarm_t *swarm = context;
    bool had_absentees =
        resumer_count(swarm->resumer) > 0 || result->intended_us < swarm->last_resume_us;
    swarm->awaited--;
    referee_count(swarm->tally, swarm->atlas, bot, result, had_absentees);
    if (swarm->phase == SWARM_LOGGING_IN) {
        settle_in(swarm, bot);
    }
    end_if_drained(swarm);
}

static void on_logged_in(void *context, bot_t *bot)
{
    swarm_t *swarm = context;
    tally_set_online(swarm->tally, swarm->tally->online + 1);
    if (swarm->phase != SWARM_LOGGING_IN) {
        swarm->tally->resumes++;
        swarm->last_resume_us = g_get_monotonic_time();
        resumer_forget(swarm->resumer, bot);
        end_if_drained(swarm);
    } else {
        settle_in(swarm, bot);
    }
}

swarm_t *swarm_start(uv_loop_t *loop, const swarm_plan_t *plan, GError **error)
{
    g_autoptr(gateways_t) gateways = gateways_new(loop);
    if (!gateways_list(gateways, plan->survey->gateways, error)) {
        return NULL;
    }
    swarm_t *swarm = g_new0(swarm_t, 1);
    swarm->pacer = pacer_new(loop, on_turn, swarm, error);
    if (swarm->pacer == NULL) {
        g_free(swarm);
        return NULL;
    }
    swarm->plan = *plan;
    swarm->gateways = g_steal_pointer(&gateways);
    swarm->resumer = resumer_new(loop, swarm->gateways, plan->patience_ms, give_up_on, swarm);
    swarm->atlas = plan->survey->atlas;
    swarm->tally = tally_new();
    swarm->hooks = (bot_hooks_t){swarm,   arena_new(), on_logged_in, on_finished,
                                 on_lost, on_news,     plan->witness};
    swarm->bots = g_new(bot_t *, plan->players);
    for (uint32_t i = 0; i < plan->players; i++) {
        swarm->bots[i] = bot_new(&plan->logins[i], &swarm->hooks);
    }
    swarm->director = director_new(&swarm->plan, swarm->bots, swarm->tally);
    uv_timer_init(loop, &swarm->phase_timer);
    swarm->phase_timer.data = swarm;
    dial_more(swarm);
    return swarm;
}

void swarm_free(swarm_t *swarm)
{
    for (uint32_t i = 0; i < swarm->plan.players; i++) {
        bot_free(swarm->bots[i]);
    }
    g_free(swarm->bots);
    arena_free(swarm->hooks.scratch);
    gateways_free(swarm->gateways);
    survey_free(swarm->newest_survey);
    director_free(swarm->director);
    tally_free(swarm->tally);
    g_clear_error(&swarm->failure);
    g_free(swarm);
}

void swarm_update(swarm_t *swarm, survey_t *survey)
{
    survey_free(swarm->newest_survey);
    swarm->newest_survey = survey;
    swarm->atlas = survey->atlas;
    director_set_atlas(swarm->director, survey->atlas);
    gateways_list(swarm->gateways, survey->gateways, NULL); /* Failing that, the old list stands. */
}

void swarm_interrupt(swarm_t *swarm)
{
    if (swarm->phase == SWARM_LOGGING_IN) {
        error_set(&swarm->failure, "interrupted before play began");
        end(swarm);
    } else if (swarm->phase == SWARM_PLAYING) {
        swarm->tally->interrupted = true;
        g_clear_pointer(&swarm->pacer, pacer_close);
        start_draining(&swarm->phase_timer);
    }
}

void swarm_abandon(swarm_t *swarm)
{
    end(swarm);
}

swarm_phase_t swarm_phase(const swarm_t *swarm)
{
    return swarm->phase;
}

const tally_t *swarm_tally(const swarm_t *swarm)
{
    return swarm->tally;
}

int64_t swarm_played_us(const swarm_t *swarm)
{
    return g_get_monotonic_time() - swarm->started_us;
}

const GError *swarm_failure(const swarm_t *swarm)
{
    return swarm->failure;
}
