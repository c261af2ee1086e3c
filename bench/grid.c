#include "bench/grid.h"

#include "bench/grid_world.h"
#include "cli/load/histogram.h"
#include "cli/load/requests.h"
#include "messages/address.h"
#include "messages/codec.h"
#include "messages/errors.h"

#include <string.h>

enum {
    US_PER_MS = 1000,
    NS_PER_US = 1000,
    TICK_MS = 500,
    TICK_US = TICK_MS * US_PER_MS,
    WARM_UP_US = 5 * G_USEC_PER_SEC,
    STALL_S = 20,
    WATCH_EVERY_MS = 100,
};

typedef struct trial trial_t;

typedef struct {
    trial_t *trial;
    uint32_t number;
    websocket_t *socket;
    const char *id;   /* NULL until it is seated. */
    int64_t phase_us; /* Where in each half second its room's ticks are due. */
    uint64_t walks;
    bool is_walking;
} walker_t;

/* The server's counters at one time. */
typedef struct {
    int64_t at_us;
    int64_t cpu_ns;
    uint64_t commits;
} reading_t;

/* Its times are the real clock's, as a room's ticks are. */
struct trial {
    venue_t *venue;
    const grid_plan_t *plan;
    admin_client_t *admin;
    dialer_t *dialer;
    arena_t *scratch;
    uv_timer_t watch;
    walker_t *walkers;
    uint32_t dialled;
    uint32_t seated;
    int64_t seated_at_us; /* The latest. */
    int64_t from_us;      /* The ticks that are due between these two are measured. */
    int64_t to_us;
    reading_t first;
    reading_t last;
    histogram_t lateness;
    uint64_t moves;
    uint64_t rolls;
    GError *failure;
};

static void end(trial_t *trial)
{
    uv_close((uv_handle_t *)&trial->watch, NULL);
    for (uint32_t i = 0; i < trial->dialled; i++) {
        websocket_close(trial->walkers[i].socket);
    }
}

/* The lanes are not equally far from the entry, so a room's walkers do not all turn at once. */
static void walk_on(walker_t *walker)
{
    uint32_t lane = walker->number % walker->trial->venue->per_room;
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = "walk";
    action.has_x = true;
    action.has_y = true;
    action.x = walker->walks % 2 == 0 ? 0 : GRID_LANE_TILES - 1;
    action.y = (int32_t)(GRID_FIRST_LANE + lane);
    walker->is_walking = true;
    request_action(walker->socket, ++walker->walks, &action);
}

static void note_motion(const walker_t *walker, const Warren__Motion *motion)
{
    trial_t *trial = walker->trial;
    int64_t now_us = g_get_real_time();
    int64_t late_us = (now_us - walker->phase_us) % TICK_US;
    if (now_us - late_us < trial->from_us || now_us - late_us >= trial->to_us) {
        return;
    }
    histogram_record(&trial->lateness, late_us);
    trial->moves += motion->n_moves;
    for (size_t i = 0; i < motion->n_moves; i++) {
        trial->rolls += motion->moves[i]->way == WARREN__MOTION__MOVE__WAY__ROLL;
    }
}

static void hear(walker_t *walker, const Warren__Event *event)
{
    if (event->body_case == WARREN__EVENT__BODY_MOTION) {
        note_motion(walker, event->motion);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE &&
               g_strcmp0(event->occurrence->actor, walker->id) == 0 &&
               g_str_has_prefix(event->occurrence->kind, "walk_")) {
        walker->is_walking = false;
    }
    if (walker->trial->plan->players_walk && !walker->is_walking) {
        walk_on(walker);
    }
}

static void dial_more(trial_t *trial);

static void seat(walker_t *walker, const Warren__Reply *reply)
{
    trial_t *trial = walker->trial;
    if (reply->body_case != WARREN__REPLY__BODY_WELCOME) {
        error_set(&trial->failure, "a login was refused with code %d", reply->code);
        end(trial);
        return;
    }
    walker->id = arena_strdup(trial->venue->arena, reply->welcome->player);
    trial->seated_at_us = g_get_real_time();
    if (++trial->seated == trial->venue->players) {
        trial->from_us = trial->seated_at_us + WARM_UP_US;
        trial->to_us = trial->from_us + (int64_t)trial->plan->measured_s * G_USEC_PER_SEC;
    }
    dial_more(trial);
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    walker_t *walker = context;
    trial_t *trial = walker->trial;
    arena_reset(trial->scratch);
    const Warren__ServerMessage *message =
        codec_unpack(trial->scratch, &warren__server_message__descriptor, bytes, size);
    if (message == NULL) {
        error_set(&trial->failure, "a message could not be decoded");
        end(trial);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY && walker->id == NULL) {
        seat(walker, message->reply);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        walker->is_walking = walker->is_walking && message->reply->code == WARREN__CODE__OK;
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT && walker->id != NULL) {
        hear(walker, message->event);
    }
}

static void on_opened(void *context)
{
    walker_t *walker = context;
    peer_warren.greet(walker->trial->venue, walker->number, walker->socket);
}

static void on_lost(void *context, const char *reason)
{
    walker_t *walker = context;
    error_set(&walker->trial->failure, "player %u lost its link: %s", walker->number, reason);
    end(walker->trial);
}

static void dial_more(trial_t *trial)
{
    static const websocket_hooks_t hooks = {on_opened, on_message, on_lost};
    const venue_t *venue = trial->venue;
    while (trial->dialled < MIN(venue->players, trial->seated + WEBSOCKET_OPENING_MAX)) {
        const char *room = peer_warren_room(venue, trial->dialled / venue->per_room);
        walker_t *walker = &trial->walkers[trial->dialled];
        *walker = (walker_t){.trial = trial,
                             .number = trial->dialled++,
                             .phase_us = (int64_t)(address_hash(room) % TICK_MS) * US_PER_MS};
        walker->socket = websocket_open(trial->dialer, GATEWAY_PATH, SUBPROTOCOL_PROTOBUF, &hooks,
                                        walker, &trial->failure);
        if (walker->socket == NULL) {
            end(trial);
            return;
        }
    }
}

/* It blocks, so it is done outside the time that is measured. */
static void take_reading(trial_t *trial, reading_t *reading)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATS;
    request.stats = &nothing;
    const Warren__AdminReply *reply =
        admin_client_call(trial->admin, &request, trial->venue->arena, &trial->failure);
    if (reply != NULL) {
        *reading = (reading_t){g_get_real_time(), process_cpu_ns(trial->venue->process),
                               reply->stats->commits};
    }
}

static void on_watch(uv_timer_t *timer)
{
    trial_t *trial = timer->data;
    int64_t now_us = g_get_real_time();
    if (*trial->plan->interrupted) {
        error_set(&trial->failure, "interrupted");
    } else if (trial->seated < trial->venue->players) {
        if (now_us - trial->seated_at_us > STALL_S * G_TIME_SPAN_SECOND) {
            error_set(&trial->failure, "nobody was seated for %d s, after %u players", STALL_S,
                      trial->seated);
        }
    } else if (trial->first.at_us == 0 && now_us >= trial->from_us - TICK_US) {
        take_reading(trial, &trial->first);
    } else if (now_us >= trial->to_us + TICK_US) {
        take_reading(trial, &trial->last);
    }
    if (trial->failure != NULL || trial->last.at_us != 0) {
        end(trial);
    }
}

static grid_result_t sum_up(const trial_t *trial)
{
    double span_us = (double)(trial->last.at_us - trial->first.at_us);
    double seen = (double)trial->lateness.count;
    double due = (double)trial->venue->players * trial->plan->measured_s * G_USEC_PER_SEC / TICK_US;
    return (grid_result_t){
        .commits_per_second =
            (double)(trial->last.commits - trial->first.commits) * G_USEC_PER_SEC / span_us,
        .cpu_percent =
            100 * (double)(trial->last.cpu_ns - trial->first.cpu_ns) / NS_PER_US / span_us,
        .missed_percent = 100 * (1 - seen / due),
        .moves_per_tick = (double)trial->moves / seen,
        .late_p50_ms = histogram_percentile_ms(&trial->lateness, 50),
        .late_p99_ms = histogram_percentile_ms(&trial->lateness, 99),
        .late_max_ms = histogram_percentile_ms(&trial->lateness, 100),
    };
}

static bool play(trial_t *trial, GError **error)
{
    uv_loop_t *loop = uv_default_loop();
    g_autoptr(dialer_t) dialer =
        dialer_new(loop, process_web_address(trial->venue->process), error);
    if (dialer == NULL) {
        return false;
    }
    g_autoptr(arena_t) scratch = arena_new();
    trial->dialer = dialer;
    trial->scratch = scratch;
    trial->walkers = arena_alloc(trial->venue->arena, trial->venue->players * sizeof(walker_t));
    trial->seated_at_us = g_get_real_time();
    uv_timer_init(loop, &trial->watch);
    trial->watch.data = trial;
    uv_update_time(loop);
    uv_timer_start(&trial->watch, on_watch, WATCH_EVERY_MS, WATCH_EVERY_MS);
    dial_more(trial);
    uv_run(loop, UV_RUN_DEFAULT);
    if (trial->failure != NULL) {
        g_propagate_error(error, trial->failure);
        return false;
    }
    return trial->rolls > 0 || FAIL(error, "no roller moved anything: raise --grid-seconds");
}

bool grid_run(venue_t *venue, const grid_plan_t *plan, grid_result_t *result, GError **error)
{
    grid_world_furnish(venue, plan);
    venue->process = peer_warren.start(venue, error);
    g_autoptr(admin_client_t) admin =
        venue->process != NULL ? peer_warren_connect(venue, error) : NULL;
    trial_t trial = {.venue = venue, .plan = plan, .admin = admin};
    if (admin == NULL || !peer_warren_enlist(venue, admin, error) || !play(&trial, error)) {
        return false;
    }
    *result = sum_up(&trial);
    return true;
}
