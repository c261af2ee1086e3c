/* One crowded room, and what it does to a quiet room on the same worker. The quiet room talks
 * throughout. The crowd comes in later, on a thread of its own. */
#include "bench/chat.h"
#include "bench/workload.h"
#include "cli/load/enlist.h"
#include "cli/load/histogram.h"
#include "messages/errors.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>

#define ADDED_P99_MS_MAX 10.0

enum {
    CROWD_PLAYERS = 1000,
    CROWD_LINE_EVERY_S = 5,
    QUIET_LINES_PER_SECOND = 5, /* For each player; enough lines for a 99th percentile. */
    QUIET_WARM_UP_S = 1,
    ALONE_S = 3,
    ENTERING_S = 2, /* Allowed for. If it takes longer, less of the crowd's talk is overheard. */
    ROUNDS_MAX = 2,
    LOWEST_PRIORITY = 19,
};

typedef enum {
    PHASE_ALONE,
    PHASE_ENTERING,
    PHASE_CROWDED,
    PHASE_OVER,
    PHASE_COUNT,
} phase_t;

/* The crowd's thread has all but the last two until it is joined. */
typedef struct {
    venue_t venue; /* The crowd's. It is first, so that the peer's functions can find the rest. */
    chat_plan_t plan;
    chat_result_t result;
    GError *failure;
    uint32_t seated;
    int64_t entering_cpu_ns;
    int64_t _Atomic began_us[PHASE_COUNT]; /* 0 until it is known. */
    histogram_t quiet[PHASE_COUNT];
} trial_t;

static void note_quiet_line(void *context, int64_t intended_us, int64_t arrived_us)
{
    trial_t *trial = context;
    phase_t phase = PHASE_OVER;
    while (phase > PHASE_ALONE &&
           (trial->began_us[phase] == 0 || trial->began_us[phase] > intended_us)) {
        phase--;
    }
    histogram_record(&trial->quiet[phase], arrived_us - intended_us);
}

static bool read_greeting(const venue_t *venue, const uint8_t *bytes, size_t size, bool *seated,
                          GError **error)
{
    trial_t *trial = (trial_t *)venue;
    if (!peer_warren.read_greeting(venue, bytes, size, seated, error)) {
        return false;
    }
    if (*seated && ++trial->seated == CROWD_PLAYERS) {
        trial->entering_cpu_ns += process_cpu_ns(venue->process);
        int64_t now_us = g_get_monotonic_time();
        int64_t talk_s = trial->plan.warm_up_s + trial->plan.measured_s;
        trial->began_us[PHASE_CROWDED] = now_us;
        trial->began_us[PHASE_OVER] = now_us + talk_s * G_USEC_PER_SEC;
    }
    return true;
}

static void *play_crowd(void *data)
{
    trial_t *trial = data;
    /* Or the quiet room's lines would also wait here, in the generator. */
    setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
    g_usleep((gulong)(QUIET_WARM_UP_S + ALONE_S) * G_USEC_PER_SEC);

    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status != 0) {
        error_set(&trial->failure, "cannot start an event loop: %s", uv_strerror(status));
        return NULL;
    }
    trial->venue.loop = &loop;
    peer_t peer = peer_warren;
    peer.read_greeting = read_greeting;
    trial->entering_cpu_ns = -process_cpu_ns(trial->venue.process);
    trial->began_us[PHASE_ENTERING] = g_get_monotonic_time();
    chat_run(&peer, &trial->venue, &trial->plan, &trial->result, &trial->failure);
    uv_loop_close(g_steal_pointer(&trial->venue.loop));
    return NULL;
}

/* Two rooms of one zone, on a shard with one worker. The crowd's is the second. */
static bool start_server(venue_t *venue, GError **error)
{
    venue_t world = *venue;
    world.players = 2 * world.per_room;
    world.room_fields = arena_printf(venue->arena, ", capacity: %d", CROWD_PLAYERS);
    const char *file = peer_warren_write_world(&world, error);
    const char *program = arena_printf(venue->arena, "%s/warren", venue->programs);
    const char *data = arena_printf(venue->arena, "%s/data", venue->folder);
    const char *argv[] = {program, "run",      file,          "--data", data,          "--workers",
                          "1",     "--telnet", "127.0.0.1:0", "--web",  "127.0.0.1:0", NULL};
    venue->process = file != NULL ? process_start(argv, venue->core, venue->log_path, error) : NULL;
    return venue->process != NULL;
}

static bool enlist(venue_t *venue, GError **error)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    for (uint32_t player = 0; player < CHAT_PER_ROOM + CROWD_PLAYERS; player++) {
        g_ptr_array_add(rooms, peer_warren_room(venue, player < CHAT_PER_ROOM ? 0 : 1));
    }
    g_autoptr(admin_client_t) admin = peer_warren_connect(venue, error);
    venue->seats = admin != NULL ? enlist_bots(admin, rooms, venue->arena, error) : NULL;
    return venue->seats != NULL;
}

static bool play(const bench_t *bench, venue_t *quiet, trial_t *trial, GError **error)
{
    g_autoptr(arena_t) crowd_arena = arena_new();
    trial->venue = *quiet;
    trial->venue.arena = crowd_arena;
    trial->venue.players = CROWD_PLAYERS;
    trial->venue.per_room = CROWD_PLAYERS;
    trial->venue.seats = (const Warren__BotLogin *)quiet->seats + CHAT_PER_ROOM;
    trial->plan = (chat_plan_t){.lines_per_second = 1.0 / CROWD_LINE_EVERY_S,
                                .warm_up_s = CHAT_WARM_UP_S,
                                .measured_s = (uint32_t)bench->seconds,
                                .interrupted = bench->interrupted};
    pthread_t crowd;
    int status = pthread_create(&crowd, NULL, play_crowd, trial);
    if (status != 0) {
        return FAIL(error, "cannot start a thread: %s", g_strerror(status));
    }
    const chat_plan_t plan = {
        .lines_per_second = QUIET_LINES_PER_SECOND,
        .warm_up_s = QUIET_WARM_UP_S,
        .measured_s = ALONE_S + ENTERING_S + CHAT_WARM_UP_S + (uint32_t)bench->seconds,
        .interrupted = bench->interrupted,
        .heard = note_quiet_line,
        .context = trial,
    };
    chat_result_t unused;
    bool played = chat_run(&peer_warren, quiet, &plan, &unused, error);
    pthread_join(crowd, NULL);
    g_autoptr(GError) failure = trial->failure;
    return played && (failure == NULL || FAIL(error, "the crowd: %s", failure->message));
}

static bool add_figures(const trial_t *trial, figures_t *figures, GError **error)
{
    if (trial->quiet[PHASE_CROWDED].count == 0) {
        return FAIL(error, "the crowd had not come in when the quiet room ended: raise --seconds");
    }
    double alone_ms = histogram_percentile_ms(&trial->quiet[PHASE_ALONE], 99);
    double crowded_ms = histogram_percentile_ms(&trial->quiet[PHASE_CROWDED], 99);
    figures_add(figures, "crowd_quiet_alone_p99_ms", alone_ms);
    figures_add(figures, "crowd_quiet_p99_ms", crowded_ms);
    figures_add(figures, "crowd_quiet_added_ms", crowded_ms - alone_ms);
    figures_at_most(figures, "crowd_quiet_added_ms", ADDED_P99_MS_MAX);
    figures_add(figures, "crowd_p50_ms", trial->result.p50_ms);
    figures_add(figures, "crowd_p99_ms", trial->result.p99_ms);
    figures_add(figures, "crowd_cpu_us_per_event", trial->result.cpu_us_per_event);

    int64_t entering_us = trial->began_us[PHASE_CROWDED] - trial->began_us[PHASE_ENTERING];
    figures_add(figures, "crowd_entering_s", (double)entering_us / G_USEC_PER_SEC);
    figures_add(figures, "crowd_entry_cpu_us",
                (double)trial->entering_cpu_ns / 1000 / CROWD_PLAYERS);
    figures_add(figures, "crowd_entering_quiet_p99_ms",
                histogram_percentile_ms(&trial->quiet[PHASE_ENTERING], 99));
    return true;
}

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    venue_t quiet;
    if (!bench_open_venue(bench, CHAT_PER_ROOM, CHAT_PER_ROOM, &quiet, error)) {
        return false;
    }
    g_autofree trial_t *trial = g_new0(trial_t, 1);
    bool played = start_server(&quiet, error) && enlist(&quiet, error) &&
                  play(bench, &quiet, trial, error) && add_figures(trial, figures, error);
    bench_close_venue(&quiet, !played);
    return played;
}

static void describe(const bench_t *bench)
{
    printf(
        "Crowd: %d players in one room, a line every %d s each, for %d s, beside a room of %d.\n",
        CROWD_PLAYERS, CROWD_LINE_EVERY_S, bench->seconds, CHAT_PER_ROOM);
}

const workload_t workload_crowd = {
    .name = "crowd", .rounds_max = ROUNDS_MAX, .run_round = run_round, .describe = describe};
