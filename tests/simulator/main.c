/* `make simulate`: runs many seeds on every core, or replays one with a trace. */
#include "cli/commands.h"
#include "tests/simulator/simulate.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    JOBS_MAX = 256,
    FAILURES_MAX = 20,
    PROGRESS_EVERY_SEEDS = 500,
};

#define SIM_COUNT_LABEL(name, label) label,
static const char *const labels[] = {SIM_COUNTS(SIM_COUNT_LABEL)};

/* Shared by the jobs, which are processes so that a crash takes only its own seed with it. */
typedef struct {
    atomic_int next_seed;
    atomic_int passed;
    atomic_int failed;
    atomic_uint_fast64_t counts[COUNT_KINDS];
    int running[JOBS_MAX];
} scoreboard_t;

static void report_failure(scoreboard_t *scores, int seed, const char *failure)
{
    scores->failed++;
    printf("seed %d: %s\n  replay it with: make simulate SEED=%d\n", seed, failure, seed);
    fflush(stdout);
}

static void run_job(scoreboard_t *scores, int job, int end_seed)
{
    for (int seed; scores->failed < FAILURES_MAX && (seed = scores->next_seed++) < end_seed;) {
        scores->running[job] = seed;
        sim_result_t result = simulate((uint32_t)seed, NULL);
        for (size_t i = 0; i < COUNT_KINDS; i++) {
            scores->counts[i] += result.counts[i];
        }
        if (result.failure[0] != '\0') {
            report_failure(scores, seed, result.failure);
        } else if (++scores->passed % PROGRESS_EVERY_SEEDS == 0) {
            fprintf(stderr, "%d seeds have passed\n", scores->passed);
        }
    }
}

static int run_many(int first, int count, int jobs)
{
    scoreboard_t *scores =
        mmap(NULL, sizeof(*scores), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    scores->next_seed = first;
    pid_t children[JOBS_MAX];
    for (int job = 0; job < jobs; job++) {
        children[job] = fork();
        if (children[job] == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            run_job(scores, job, first + count);
            return STATUS_OK;
        }
    }
    for (int job = 0; job < jobs; job++) {
        int status = -1;
        if (children[job] < 0 || waitpid(children[job], &status, 0) < 0 || status != 0) {
            report_failure(scores, scores->running[job], "the simulator itself crashed");
        }
    }
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        printf("%12" PRIuFAST64 "  %s\n", scores->counts[i], labels[i]);
    }
    printf("%d passed, %d failed\n", scores->passed, scores->failed);
    return scores->failed == 0 ? STATUS_OK : STATUS_FAILED;
}

static int replay(int seed)
{
    sim_result_t result = simulate((uint32_t)seed, stdout);
    bool has_passed = result.failure[0] == '\0';
    printf("seed %d: %s\n", seed, has_passed ? "passed" : result.failure);
    return has_passed ? STATUS_OK : STATUS_FAILED;
}

int main(int argc, char **argv)
{
    int seed = -1;
    int first = 1;
    int count = 1000;
    int jobs = MIN((int)g_get_num_processors(), JOBS_MAX);
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Replay this seed, with a trace", "N"},
        {"seeds", 0, 0, G_OPTION_ARG_INT, &count, "How many to run (1000)", "N"},
        {"first", 0, 0, G_OPTION_ARG_INT, &first, "The first of them (1)", "N"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &jobs, "How many at once (one a core)", "N"},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {.summary = "Runs whole clusters on simulated time, with faults.",
                           .options = entries};
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }
    if (first < 0 || count < 1 || count > INT_MAX / 2 - first || jobs < 1 || jobs > JOBS_MAX) {
        return command_misused("--first, --seeds or --jobs is out of range");
    }
    return seed >= 0 ? replay(seed) : run_many(first, count, jobs);
}
