#include "bench/grid.h"

#include "bench/grid_world.h"
#include "bench/party.h"
#include "cli/load/histogram.h"
#include "cli/load/requests.h"
#include "messages/address.h"
#include "messages/errors.h"
#include "messages/stats.h"

enum {
    US_PER_MS = 1000,
    NS_PER_US = 1000,
    TICK_MS = 500,
    TICK_US = TICK_MS * US_PER_MS,
    WARM_UP_US = 5 * G_USEC_PER_SEC,
};

typedef struct {
    uint32_t number;
    const char *id;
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
typedef struct {
    venue_t *venue;
    const grid_plan_t *plan;
    admin_client_t *admin;
    party_t *party;
    walker_t *walkers;
    int64_t from_us; /* The ticks that are due between these two are measured. */
    int64_t to_us;
    reading_t first;
    reading_t last;
    histogram_t lateness;
    uint64_t moves;
    uint64_t rolls;
} trial_t;

/* The lanes are not equally far from the entry, so a room's walkers do not all turn at once. */
static void walk_on(const trial_t *trial, walker_t *walker)
{
    uint32_t lane = walker->number % trial->venue->per_room;
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = "walk";
    action.has_x = true;
    action.has_y = true;
    action.x = walker->walks % 2 == 0 ? 0 : GRID_LANE_TILES - 1;
    action.y = (int32_t)(GRID_FIRST_LANE + lane);
    walker->is_walking = true;
    request_action(party_socket(trial->party, walker->number), ++walker->walks, &action);
}

static void note_motion(trial_t *trial, const walker_t *walker, const Warren__Motion *motion)
{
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

static void hear(trial_t *trial, walker_t *walker, const Warren__Event *event)
{
    if (event->body_case == WARREN__EVENT__BODY_MOTION) {
        note_motion(trial, walker, event->motion);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE &&
               g_strcmp0(event->occurrence->actor, walker->id) == 0 &&
               g_str_has_prefix(event->occurrence->kind, "walk_")) {
        walker->is_walking = false;
    }
    if (trial->plan->players_walk && !walker->is_walking) {
        walk_on(trial, walker);
    }
}

static void on_message(void *context, uint32_t player, const Warren__ServerMessage *message,
                       G_GNUC_UNUSED GError **error)
{
    trial_t *trial = context;
    walker_t *walker = &trial->walkers[player];
    if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        walker->is_walking = walker->is_walking && message->reply->code == WARREN__CODE__OK;
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT) {
        hear(trial, walker, message->event);
    }
}

static walker_t *list_walkers(const venue_t *venue)
{
    const Warren__BotLogin *logins = venue->seats;
    walker_t *walkers = arena_alloc(venue->arena, venue->players * sizeof(walker_t));
    for (uint32_t i = 0; i < venue->players; i++) {
        const char *room = peer_warren_room(venue, i / venue->per_room);
        g_autofree char *id = player_id_of(logins[i].name);
        walkers[i] = (walker_t){.number = i,
                                .id = arena_strdup(venue->arena, id),
                                .phase_us = (int64_t)(address_hash(room) % TICK_MS) * US_PER_MS};
    }
    return walkers;
}

/* A reading blocks, so it is taken outside the time that is measured. */
static bool take_reading_at(trial_t *trial, int64_t at_us, reading_t *reading, GError **error)
{
    while (g_get_real_time() < at_us) {
        if (!party_serve(trial->party, error)) {
            return false;
        }
    }
    const Warren__AdminReply *reply =
        admin_client_call(trial->admin, &STATS_REQUEST, trial->venue->arena, error);
    if (reply == NULL) {
        return false;
    }
    *reading = (reading_t){g_get_real_time(), process_cpu_ns(trial->venue->process),
                           reply->stats->commits};
    return true;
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
    const party_plan_t everyone = {.count = trial->venue->players,
                                   .hook = on_message,
                                   .context = trial,
                                   .interrupted = trial->plan->interrupted};
    g_autoptr(party_t) party = party_new(trial->venue, &everyone, error);
    trial->party = party;
    trial->walkers = list_walkers(trial->venue);
    if (party == NULL || !party_log_in(party, error)) {
        return false;
    }
    trial->from_us = g_get_real_time() + WARM_UP_US;
    trial->to_us = trial->from_us + (int64_t)trial->plan->measured_s * G_USEC_PER_SEC;
    if (!take_reading_at(trial, trial->from_us - TICK_US, &trial->first, error) ||
        !take_reading_at(trial, trial->to_us + TICK_US, &trial->last, error)) {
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
