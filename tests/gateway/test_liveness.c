#include "gateway/liveness.h"
#include "tests/support/suite.h"

TestSuite(liveness, .timeout = TEST_TIMEOUT_S);

static const Warren__Limits limits = {.link_timeout_millis = 8000, .idle_timeout_millis = 100000};

typedef struct {
    int probes;
    int64_t first_probe_ms;
    int64_t given_up_ms;
} fate_t;

static fate_t stay_silent(liveness_t liveness, bool is_paused, int64_t now_ms)
{
    fate_t fate = {0};
    for (;;) {
        int64_t next_ms = 0;
        liveness_step_t step = liveness_check(&liveness, &limits, is_paused, now_ms, &next_ms);
        if (step == LIVENESS_GIVE_UP) {
            fate.given_up_ms = now_ms;
            return fate;
        }
        if (step == LIVENESS_PROBE && fate.probes++ == 0) {
            fate.first_probe_ms = now_ms;
        }
        cr_assert_gt(next_ms, now_ms);
        now_ms = next_ms;
    }
}

Test(liveness, staggers_probes_and_gives_up_within_the_link_timeout)
{
    fate_t last = stay_silent((liveness_t){.answers_probes = true}, false, 0);
    cr_assert(last.probes == 1 && last.first_probe_ms == 4000 && last.given_up_ms == 8000);
    fate_t first = stay_silent((liveness_t){.answers_probes = true, .stagger = 255}, false, 0);
    cr_assert(first.probes == 1 && first.first_probe_ms == 3000 && first.given_up_ms == 7000);
}

Test(liveness, probes_together_the_clients_that_fell_silent_at_nearly_the_same_time)
{
    for (int64_t heard_ms = 0; heard_ms < 20; heard_ms++) {
        liveness_t liveness = {.answers_probes = true, .heard_ms = heard_ms};
        cr_assert_eq(stay_silent(liveness, false, heard_ms).first_probe_ms, 4000);
    }
}

Test(liveness, an_answer_starts_the_wait_again)
{
    liveness_t liveness = {.answers_probes = true};
    int64_t next_ms = 0;
    cr_assert_eq(liveness_check(&liveness, &limits, false, 4000, &next_ms), LIVENESS_PROBE);
    liveness_hear(&liveness, 4100);
    cr_assert_eq(stay_silent(liveness, false, next_ms).given_up_ms, 12100);
}

Test(liveness, never_probes_a_client_that_cannot_answer)
{
    fate_t fate = stay_silent((liveness_t){0}, false, 0);
    cr_assert(fate.probes == 0 && fate.given_up_ms == 100000);
}

Test(liveness, holds_a_paused_link_to_the_idle_timeout)
{
    cr_assert_eq(stay_silent((liveness_t){.answers_probes = true}, true, 0).given_up_ms, 100000);
}

Test(liveness, a_stalled_server_probes_before_it_gives_up)
{
    fate_t fate = stay_silent((liveness_t){.answers_probes = true}, false, 50000);
    cr_assert(fate.first_probe_ms == 50000 && fate.given_up_ms == 54000);
}
