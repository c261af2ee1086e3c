#include "bench/move.h"

#include "bench/cluster.h"
#include "messages/errors.h"

#include <pthread.h>
#include <stdatomic.h>

#define MOVE_PAUSE_MS_MAX 100.0

enum {
    US_PER_MS = 1000,
    SETTLE_US = 200 * US_PER_MS, /* What follows a move's reply this closely is its doing. */
    START_POLL_US = 10 * US_PER_MS,
};

typedef struct {
    int64_t from_us;
    int64_t to_us;
} span_t;

/* The mover's thread has `admin`, `moves` and `failure` until it is joined. */
typedef struct {
    admin_client_t *admin;
    char *room;
    GArray *moves; /* Of span_t, from each order to its reply. */
    GError *failure;

    int64_t measured_us;
    int64_t _Atomic started_us; /* The first measured line's intended time, or 0. */
    atomic_bool is_over;
    /* For each millisecond from then on, the slowest delivery of a line intended in it. */
    span_t *lines;
} trial_t;

static void note_arrival(void *context, int64_t intended_us, int64_t arrived_us)
{
    trial_t *trial = context;
    if (trial->started_us == 0) {
        trial->started_us = intended_us;
    }
    span_t *line = &trial->lines[MAX(intended_us - trial->started_us, 0) / US_PER_MS];
    if (arrived_us - intended_us > line->to_us - line->from_us) {
        *line = (span_t){intended_us, arrived_us};
    }
}

static bool move_room(trial_t *trial, uint32_t shard, GError **error)
{
    Warren__Move move = WARREN__MOVE__INIT;
    move.id = trial->room;
    move.shard = shard;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM;
    request.move_room = &move;
    g_autoptr(arena_t) arena = arena_new();
    return admin_client_call(trial->admin, &request, arena, error) != NULL;
}

static span_t disturbed_by(const span_t *move)
{
    return (span_t){move->from_us, move->to_us + SETTLE_US};
}

static span_t still_after(const span_t *move)
{
    span_t disturbed = disturbed_by(move);
    return (span_t){disturbed.to_us, 2 * disturbed.to_us - disturbed.from_us};
}

static void *keep_moving(void *data)
{
    trial_t *trial = data;
    while (trial->started_us == 0 && !trial->is_over) {
        g_usleep(START_POLL_US);
    }
    for (uint32_t shard = 1; !trial->is_over; shard = (shard + 1) % CLUSTER_SHARDS) {
        span_t move = {.from_us = g_get_monotonic_time()};
        if (!move_room(trial, shard, &trial->failure)) {
            break;
        }
        move.to_us = g_get_monotonic_time();
        g_array_append_val(trial->moves, move);
        g_usleep((gulong)(still_after(&move).to_us - move.to_us));
    }
    return NULL;
}

/* Of the lines that were under way at some time in `span`. */
static double longest_delay_ms(const trial_t *trial, span_t span)
{
    int64_t longest_us = 0;
    for (int64_t i = 0; i <= trial->measured_us / US_PER_MS; i++) {
        const span_t *line = &trial->lines[i];
        if (line->from_us < span.to_us && line->to_us > span.from_us) {
            longest_us = MAX(longest_us, line->to_us - line->from_us);
        }
    }
    return (double)longest_us / US_PER_MS;
}

static uint32_t add_figures(const trial_t *trial, figures_t *figures, GError **error)
{
    int64_t end_us = trial->started_us + trial->measured_us;
    uint32_t count = 0;
    for (; count < trial->moves->len; count++) {
        const span_t *move = &g_array_index(trial->moves, span_t, count);
        if (move->from_us + 2 * SETTLE_US > end_us) {
            break;
        }
        /* A slow move counts even if the talk ends before its baseline does. */
        figures_add(figures, "move_pause_ms", longest_delay_ms(trial, disturbed_by(move)));
        figures_at_most(figures, "move_pause_ms", MOVE_PAUSE_MS_MAX);
        if (still_after(move).to_us <= end_us) {
            figures_add(figures, "move_baseline_ms", longest_delay_ms(trial, still_after(move)));
        }
        figures_add(figures, "move_command_ms", (double)(move->to_us - move->from_us) / US_PER_MS);
    }
    if (count == 0) {
        error_set(error, "no move began in time: raise --seconds");
    }
    return count;
}

static bool chat_while_moving(trial_t *trial, venue_t *venue, chat_plan_t plan, GError **error)
{
    pthread_t mover;
    int status = pthread_create(&mover, NULL, keep_moving, trial);
    if (status != 0) {
        return FAIL(error, "cannot start a thread: %s", g_strerror(status));
    }
    plan.heard = note_arrival;
    plan.context = trial;
    chat_result_t unused;
    bool played = chat_run(&peer_warren, venue, &plan, &unused, error);
    trial->is_over = true;
    pthread_join(mover, NULL);
    g_autoptr(GError) failure = trial->failure;
    return played && (failure == NULL || FAIL(error, "%s", failure->message));
}

uint32_t move_run(venue_t *venue, const chat_plan_t *plan, figures_t *figures, GError **error)
{
    g_auto(cluster_t) cluster = {0};
    if (!cluster_start(&cluster, venue, error)) {
        return 0;
    }
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&cluster.target, error);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(span_t));
    trial_t trial = {.admin = admin,
                     .room = peer_warren_room(venue, 0),
                     .moves = moves,
                     .measured_us = (int64_t)plan->measured_s * G_USEC_PER_SEC};
    size_t slots = (size_t)trial.measured_us / US_PER_MS + 1;
    trial.lines = arena_alloc(venue->arena, slots * sizeof(span_t));
    /* The room starts on shard 0 wherever it was first placed, so that each order moves it. */
    bool played = admin != NULL && peer_warren_enlist(venue, admin, error) &&
                  move_room(&trial, 0, error) && chat_while_moving(&trial, venue, *plan, error);
    return played ? add_figures(&trial, figures, error) : 0;
}
