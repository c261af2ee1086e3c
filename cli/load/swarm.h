/* A run: bots log in, play a scenario on a schedule, wait for their last replies, and leave.
 *
 * It runs on the caller's loop, and has let go of it by the time that it has ended.
 * Threads: a swarm belongs to the loop's thread. */
#pragma once

#include "cli/load/bot.h"
#include "cli/load/bots/playbook.h"
#include "cli/load/survey.h"
#include "cli/load/tally.h"

#include <uv.h>

enum {
    SWARM_LOGIN_STALL_S = 20, /* The run fails if nobody logs in for this long. */
    SWARM_DRAIN_S = 10,       /* What is unanswered this long after the end is an error. */
};

typedef struct swarm swarm_t;

typedef enum {
    SWARM_LOGGING_IN,
    SWARM_PLAYING,
    SWARM_DRAINING,
    SWARM_LINGERING, /* All is answered and the clock has stopped, but teleports are under way. */
    SWARM_ENDED,
} swarm_phase_t;

/* Everything is borrowed until swarm_free. */
typedef struct {
    const survey_t *survey;
    const Warren__BotLogin *logins;
    uint32_t players;
    const scenario_t *scenario;
    const playbook_t *playbook; /* If it is not NULL, it chooses in the scenario's place. */
    double rate;                /* Actions a second for each player. */
    int64_t warm_up_ms; /* Of play before `duration_ms`, in which only errors are counted. */
    int64_t duration_ms;
    int64_t patience_ms;          /* How long a bot that has lost its link tries to resume. */
    int64_t drain_ms;             /* In place of SWARM_DRAIN_S, if it is longer. */
    GHashTable *still_rooms;      /* As in situation_t. */
    const bot_witness_t *witness; /* May be NULL. */
    bool checks_delivery;         /* A line that a bot in the room does not hear is an error. */
} swarm_plan_t;

swarm_t *swarm_start(uv_loop_t *loop, const swarm_plan_t *plan, GError **error);

/* Only after it has ended and uv_run has returned. */
void swarm_free(swarm_t *swarm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(swarm_t, swarm_free)

/* Takes a newer survey, and frees it in time. */
void swarm_update(swarm_t *swarm, survey_t *survey);

/* Sends no more, and ends once the replies are in. */
void swarm_interrupt(swarm_t *swarm);

/* Ends at once. */
void swarm_abandon(swarm_t *swarm);

swarm_phase_t swarm_phase(const swarm_t *swarm);
const tally_t *swarm_tally(const swarm_t *swarm);

/* The time since the warm-up ended, once play has begun. Until then it is negative. */
int64_t swarm_played_us(const swarm_t *swarm);

/* Why it ended before play began, or NULL. */
const GError *swarm_failure(const swarm_t *swarm);
