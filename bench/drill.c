#include "bench/drill.h"

#include "bench/party.h"
#include "cli/load/requests.h"
#include "messages/errors.h"

enum {
    STALL_S = 20,
    NS_PER_US = 1000,
};

typedef struct {
    int64_t at_us;
    int64_t cpu_ns;
    int64_t written_bytes;
} reading_t;

typedef struct {
    const bench_t *bench;
    venue_t *venue;
    const drill_plan_t *plan;
    drill_result_t *result;
    party_t *party;
    uv_timer_t pause;
    int64_t progressed_us;
    int64_t *asked_us; /* For each player. */
    uint32_t warm;
    uint32_t next; /* Who acts after the pause. */
    reading_t start;
} drill_t;

static reading_t read_meters(const drill_t *drill)
{
    const process_t *server = drill->venue->process;
    return (reading_t){g_get_monotonic_time(), process_cpu_ns(server),
                       process_written_bytes(server)};
}

static bool is_measuring(const drill_t *drill)
{
    return drill->warm == drill->venue->players;
}

static bool has_measured(const drill_t *drill)
{
    return drill->result->latency.count > 0 &&
           drill->progressed_us - drill->start.at_us >= drill->bench->seconds * G_TIME_SPAN_SECOND;
}

static void finish(drill_t *drill)
{
    reading_t now = read_meters(drill);
    g_clear_pointer(&drill->venue->process, process_free);
    drill_result_t *result = drill->result;
    double actions = (double)result->latency.count;
    result->per_second = actions * G_USEC_PER_SEC / (double)(now.at_us - drill->start.at_us);
    result->cpu_us_per_action = (double)(now.cpu_ns - drill->start.cpu_ns) / NS_PER_US / actions;
    result->bytes_per_action = (double)(now.written_bytes - drill->start.written_bytes) / actions;
}

/* The characters are new, so their request ids start from 1. */
static void act(drill_t *drill, uint32_t player)
{
    uint64_t done = drill->result->acknowledged[player];
    drill->asked_us[player] = g_get_monotonic_time();
    request_line(party_socket(drill->party, player), done + 1, drill->plan->lines[done % 2]);
}

static void on_pause_over(uv_timer_t *timer)
{
    drill_t *drill = timer->data;
    act(drill, drill->next++ % drill->venue->players);
}

static void go_on(drill_t *drill, uint32_t player)
{
    if (drill->plan->pause_ms == 0) {
        act(drill, player);
    } else if (!uv_is_active((uv_handle_t *)&drill->pause)) {
        uv_timer_start(&drill->pause, on_pause_over, drill->plan->pause_ms, 0);
    }
}

static void count_action(drill_t *drill, uint32_t player)
{
    drill->progressed_us = g_get_monotonic_time();
    uint64_t done = ++drill->result->acknowledged[player];
    if (is_measuring(drill)) {
        histogram_record(&drill->result->latency, drill->progressed_us - drill->asked_us[player]);
    } else if (done == drill->plan->warm_up_actions && ++drill->warm == drill->venue->players) {
        drill->start = read_meters(drill);
    }
}

static void on_message(void *context, uint32_t player, const Warren__ServerMessage *message,
                       GError **error)
{
    drill_t *drill = context;
    if (message->body_case != WARREN__SERVER_MESSAGE__BODY_REPLY) {
        return;
    }
    const Warren__Reply *reply = message->reply;
    if (reply->code != WARREN__CODE__OK) {
        error_set(error, "player %u was refused with code %d: %s", player, reply->code,
                  reply->message != NULL ? reply->message : "");
    } else if (reply->id != drill->result->acknowledged[player] + 1) {
        error_set(error, "player %u had a reply out of turn", player);
    } else {
        count_action(drill, player);
        go_on(drill, player);
    }
}

static bool play(drill_t *drill, GError **error)
{
    drill->progressed_us = g_get_monotonic_time();
    for (uint32_t player = 0; player < drill->venue->players; player++) {
        go_on(drill, player);
    }
    while (!has_measured(drill)) {
        if (!party_serve(drill->party, error)) {
            return false;
        }
        if (g_get_monotonic_time() - drill->progressed_us > STALL_S * G_TIME_SPAN_SECOND) {
            return FAIL(error, "no reply came for %d s", STALL_S);
        }
    }
    finish(drill);
    return true;
}

bool drill_run(const bench_t *bench, venue_t *venue, const drill_plan_t *plan,
               drill_result_t *result, GError **error)
{
    *result = (drill_result_t){.acknowledged =
                                   arena_alloc(venue->arena, venue->players * sizeof(uint64_t))};
    drill_t drill = {.bench = bench,
                     .venue = venue,
                     .plan = plan,
                     .result = result,
                     .asked_us = arena_alloc(venue->arena, venue->players * sizeof(int64_t))};
    const party_plan_t everyone = {.count = venue->players,
                                   .hook = on_message,
                                   .context = &drill,
                                   .interrupted = bench->interrupted};
    drill.party = party_new(venue, &everyone, error);
    if (drill.party == NULL) {
        return false;
    }
    uv_timer_init(uv_default_loop(), &drill.pause);
    drill.pause.data = &drill;
    bool played = party_log_in(drill.party, error) && play(&drill, error);
    uv_close((uv_handle_t *)&drill.pause, NULL);
    party_free(drill.party);
    return played;
}
