/* The agent's thread, and its standing with etcd. */
#include "cluster/agent_state.h"
#include "messages/clock.h"
#include "messages/errors.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum {
    RENEW_EVERY_MS = 1000,
    RETRY_AFTER_MS = 200,
    CUT_OFF_AFTER_MS = 3000, /* Longer than an election. */
    FAREWELL_S = 1,
};

typedef enum {
    STEP_IDLE,
    STEP_WROTE,
    STEP_FAILED,
    STEP_ENDED,
} step_t;

static bool renew_if_due(agent_t *agent, GError **error)
{
    int64_t now_ms = clock_now_ms();
    if (now_ms >= agent->renew_at_ms) {
        if (!etcd_keep_lease(agent->etcd, error)) {
            return false;
        }
        agent->renew_at_ms = now_ms + RENEW_EVERY_MS;
    }
    return true;
}

static void describe_world(agent_t *agent)
{
    agent->self.world_hash = directory_digest(agent->directory, agent->scratch);
    if (agent->self.world_hash != NULL) {
        agent->self.world_name = (char *)directory_world_name(agent->directory);
    }
}

static step_t try_step(agent_t *agent, GError **error)
{
    arena_reset(agent->scratch);
    describe_world(agent);
    if (!renew_if_due(agent, error) || !etcd_follow(agent->etcd, error) ||
        !agent_absorb(agent, error)) {
        return STEP_FAILED;
    }
    if (agent->end_reason != NULL) {
        return STEP_ENDED;
    }
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(agent->etcd);
    agent_plan(agent, txn);
    if (etcd_txn_is_empty(txn)) {
        return STEP_IDLE;
    }
    bool is_applied = false;
    return etcd_txn_commit(txn, &is_applied, error) ? STEP_WROTE : STEP_FAILED;
}

static void note_failure(agent_t *agent, int64_t began_at_ms, const GError *error)
{
    agent->renew_at_ms = 0;
    if (agent->failing_since_ms == 0) {
        agent->failing_since_ms = began_at_ms;
    }
    if (clock_now_ms() - agent->failing_since_ms >= CUT_OFF_AFTER_MS && !agent->has_reported_loss) {
        agent->has_reported_loss = true;
        directory_set_record_state(agent->directory, RECORD_CUT_OFF,
                                   agent->published_roster_version);
        g_warning("lost etcd; play goes on, but moves and starting nodes wait: %s", error->message);
    }
}

static void note_success(agent_t *agent)
{
    directory_set_record_state(agent->directory, RECORD_IN_TOUCH, agent->published_roster_version);
    if (agent->has_reported_loss) {
        g_message("etcd is back");
    }
    agent->has_reported_loss = false;
    agent->failing_since_ms = 0;
}

static bool is_interrupted(const agent_t *agent)
{
    return etcd_link_is_interrupted(etcd_link(agent->etcd));
}

static step_t step(agent_t *agent)
{
    eventfd_t count = 0;
    eventfd_read(agent->wake, &count);
    int64_t began_at_ms = clock_now_ms();
    g_autoptr(GError) error = NULL;
    step_t outcome = try_step(agent, &error);
    if (outcome == STEP_IDLE || outcome == STEP_WROTE) {
        note_success(agent);
    } else if (outcome == STEP_FAILED && !is_interrupted(agent)) {
        note_failure(agent, began_at_ms, error);
    }
    return outcome;
}

static void rest(agent_t *agent, step_t outcome)
{
    etcd_link_t *link = etcd_link(agent->etcd);
    if (outcome == STEP_IDLE && etcd_link_is_streaming(link)) {
        etcd_link_wait(link, agent->wake, (int)(agent->renew_at_ms - clock_now_ms()));
    } else if (outcome == STEP_IDLE || outcome == STEP_FAILED) {
        etcd_link_sleep(link, RETRY_AFTER_MS);
    }
}

static void *run(void *context)
{
    agent_t *agent = context;
    while (!is_interrupted(agent)) {
        step_t outcome = step(agent);
        if (outcome == STEP_ENDED) {
            eventfd_write(agent->end, 1);
            break;
        }
        rest(agent, outcome);
    }
    return NULL;
}

/* Steps until there is nothing to write. */
static bool settle(agent_t *agent)
{
    while (!is_interrupted(agent)) {
        step_t outcome = step(agent);
        if (outcome == STEP_IDLE || outcome == STEP_ENDED) {
            return true;
        }
        rest(agent, outcome);
    }
    return false;
}

static bool launch(agent_t *agent, GError **error)
{
    if (agent->wake < 0 || agent->stop < 0 || agent->end < 0) {
        return FAIL(error, "cannot follow etcd: %s", g_strerror(errno));
    }
    directory_add_listener(agent->directory, agent->wake);
    if (!settle(agent)) {
        return false;
    }
    etcd_link_set_interrupt(etcd_link(agent->etcd), agent->stop);
    int status = pthread_create(&agent->thread, NULL, run, agent);
    agent->has_thread = status == 0;
    return agent->has_thread || FAIL(error, "cannot start a thread: %s", g_strerror(status));
}

agent_t *agent_start(const agent_options_t *options, GError **error)
{
    agent_t *agent = g_new(agent_t, 1);
    *agent = (agent_t){.etcd = options->etcd,
                       .directory = options->directory,
                       .self = *options->self,
                       .duties = options->duties,
                       .learn_cluster = options->learn_cluster,
                       .context = options->context,
                       .scratch = arena_new(),
                       .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                       .stop = eventfd(0, EFD_CLOEXEC),
                       .end = eventfd(0, EFD_CLOEXEC)};
    if (!launch(agent, error)) {
        g_clear_pointer(&agent, agent_stop);
    }
    return agent;
}

int agent_end_descriptor(const agent_t *agent)
{
    return agent->end;
}

const char *agent_end_reason(const agent_t *agent)
{
    return agent->end_reason;
}

static void say_farewell(agent_t *agent)
{
    int deadline = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    timerfd_settime(deadline, 0, &(struct itimerspec){.it_value.tv_sec = FAREWELL_S}, NULL);
    etcd_link_set_interrupt(etcd_link(agent->etcd), deadline);
    agent->is_stopping = true;
    step_t outcome = STEP_WROTE;
    while (outcome == STEP_WROTE) {
        outcome = try_step(agent, NULL);
    }
    etcd_revoke_lease(agent->etcd, NULL);
    etcd_link_set_interrupt(etcd_link(agent->etcd), -1);
    close(deadline);
}

void agent_stop(agent_t *agent)
{
    if (agent == NULL) {
        return;
    }
    if (agent->has_thread) {
        eventfd_write(agent->stop, 1);
        pthread_join(agent->thread, NULL);
    }
    say_farewell(agent);
    directory_remove_listener(agent->directory, agent->wake);
    close(agent->wake);
    close(agent->stop);
    close(agent->end);
    arena_free(agent->scratch);
    g_free(agent->end_reason);
    g_free(agent->announced_digest);
    g_free(agent->cluster);
    g_free(agent);
}
