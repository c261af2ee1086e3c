#include "bench/drill.h"

#include "cli/load/requests.h"
#include "messages/codec.h"
#include "messages/errors.h"

enum {
    WATCH_EVERY_MS = 20,
    STALL_S = 20,
    NS_PER_US = 1000,
};

typedef struct drill drill_t;

typedef struct {
    drill_t *drill;
    uint32_t number;
    websocket_t *socket;
    bool is_seated;
    int64_t asked_us;
} player_t;

typedef struct {
    int64_t at_us;
    int64_t cpu_ns;
    int64_t written_bytes;
} reading_t;

struct drill {
    const bench_t *bench;
    venue_t *venue;
    const drill_plan_t *plan;
    drill_result_t *result;
    dialer_t *dialer;
    arena_t *scratch;
    uv_timer_t watch;
    uv_timer_t pause;
    int64_t progressed_us;
    player_t *players;
    uint32_t dialled;
    uint32_t seated;
    uint32_t warm;
    uint32_t next; /* Who acts after the pause. */
    reading_t start;
    GError *failure;
};

static void end(drill_t *drill)
{
    uv_close((uv_handle_t *)&drill->watch, NULL);
    uv_close((uv_handle_t *)&drill->pause, NULL);
    for (uint32_t i = 0; i < drill->dialled; i++) {
        websocket_close(drill->players[i].socket);
    }
}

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

static void finish(drill_t *drill)
{
    reading_t now = read_meters(drill);
    g_clear_pointer(&drill->venue->process, process_free);
    drill_result_t *result = drill->result;
    double actions = (double)result->latency.count;
    result->per_second = actions * G_USEC_PER_SEC / (double)(now.at_us - drill->start.at_us);
    result->cpu_us_per_action = (double)(now.cpu_ns - drill->start.cpu_ns) / NS_PER_US / actions;
    result->bytes_per_action = (double)(now.written_bytes - drill->start.written_bytes) / actions;
    end(drill);
}

/* The characters are new, so their request ids start from 1. */
static void act(player_t *player)
{
    const drill_t *drill = player->drill;
    uint64_t done = drill->result->acknowledged[player->number];
    player->asked_us = g_get_monotonic_time();
    request_line(player->socket, done + 1, drill->plan->lines[done % 2]);
}

static void on_pause_over(uv_timer_t *timer)
{
    drill_t *drill = timer->data;
    act(&drill->players[drill->next++ % drill->venue->players]);
}

static void go_on(player_t *player)
{
    drill_t *drill = player->drill;
    if (drill->plan->pause_ms == 0) {
        act(player);
    } else if (!uv_is_active((uv_handle_t *)&drill->pause)) {
        uv_timer_start(&drill->pause, on_pause_over, drill->plan->pause_ms, 0);
    }
}

static void count_action(player_t *player)
{
    drill_t *drill = player->drill;
    uint64_t done = ++drill->result->acknowledged[player->number];
    if (is_measuring(drill)) {
        histogram_record(&drill->result->latency, drill->progressed_us - player->asked_us);
    } else if (done == drill->plan->warm_up_actions && ++drill->warm == drill->venue->players) {
        drill->start = read_meters(drill);
    }
    go_on(player);
}

static void dial_more(drill_t *drill);

static void seat(player_t *player)
{
    drill_t *drill = player->drill;
    player->is_seated = true;
    if (++drill->seated < drill->venue->players) {
        dial_more(drill);
        return;
    }
    for (uint32_t i = 0; i < drill->seated; i++) {
        go_on(&drill->players[i]);
    }
}

static void on_reply(player_t *player, const Warren__Reply *reply)
{
    drill_t *drill = player->drill;
    drill->progressed_us = g_get_monotonic_time();
    if (reply->code != WARREN__CODE__OK) {
        error_set(&drill->failure, "player %u was refused with code %d: %s", player->number,
                  reply->code, reply->message != NULL ? reply->message : "");
        end(drill);
    } else if (!player->is_seated) {
        seat(player);
    } else if (reply->id == drill->result->acknowledged[player->number] + 1) {
        count_action(player);
    } else {
        error_set(&drill->failure, "player %u had a reply out of turn", player->number);
        end(drill);
    }
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    player_t *player = context;
    drill_t *drill = player->drill;
    arena_reset(drill->scratch);
    const Warren__ServerMessage *message =
        codec_unpack(drill->scratch, &warren__server_message__descriptor, bytes, size);
    if (message == NULL) {
        error_set(&drill->failure, "a message could not be decoded");
        end(drill);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        on_reply(player, message->reply);
    }
}

static void on_opened(void *context)
{
    const player_t *player = context;
    peer_warren.greet(player->drill->venue, player->number, player->socket);
}

static void on_lost(void *context, const char *reason)
{
    player_t *player = context;
    error_set(&player->drill->failure, "player %u lost its link: %s", player->number, reason);
    end(player->drill);
}

static void dial_more(drill_t *drill)
{
    static const websocket_hooks_t hooks = {on_opened, on_message, on_lost};
    while (drill->dialled < MIN(drill->venue->players, drill->seated + WEBSOCKET_OPENING_MAX)) {
        player_t *player = &drill->players[drill->dialled];
        *player = (player_t){.drill = drill, .number = drill->dialled++};
        player->socket = websocket_open(drill->dialer, GATEWAY_PATH, SUBPROTOCOL_PROTOBUF, &hooks,
                                        player, &drill->failure);
        if (player->socket == NULL) {
            end(drill);
            return;
        }
    }
}

static void on_watch(uv_timer_t *timer)
{
    drill_t *drill = timer->data;
    int64_t now_us = g_get_monotonic_time();
    if (*drill->bench->interrupted) {
        error_set(&drill->failure, "interrupted");
        end(drill);
    } else if (now_us - drill->progressed_us > STALL_S * G_TIME_SPAN_SECOND) {
        error_set(&drill->failure, "no reply came for %d s", STALL_S);
        end(drill);
    } else if (drill->result->latency.count > 0 &&
               now_us - drill->start.at_us >= drill->bench->seconds * G_TIME_SPAN_SECOND) {
        finish(drill);
    }
}

bool drill_run(const bench_t *bench, venue_t *venue, const drill_plan_t *plan,
               drill_result_t *result, GError **error)
{
    uv_loop_t *loop = uv_default_loop();
    g_autoptr(dialer_t) dialer = dialer_new(loop, process_web_address(venue->process), error);
    if (dialer == NULL) {
        return false;
    }
    g_autoptr(arena_t) scratch = arena_new();
    *result = (drill_result_t){.acknowledged =
                                   arena_alloc(venue->arena, venue->players * sizeof(uint64_t))};
    drill_t drill = {.bench = bench,
                     .venue = venue,
                     .plan = plan,
                     .result = result,
                     .dialer = dialer,
                     .scratch = scratch,
                     .progressed_us = g_get_monotonic_time(),
                     .players = arena_alloc(venue->arena, venue->players * sizeof(player_t))};
    uv_timer_init(loop, &drill.watch);
    uv_timer_init(loop, &drill.pause);
    drill.watch.data = &drill;
    drill.pause.data = &drill;
    uv_update_time(loop);
    uv_timer_start(&drill.watch, on_watch, WATCH_EVERY_MS, WATCH_EVERY_MS);
    dial_more(&drill);
    uv_run(loop, UV_RUN_DEFAULT);
    if (drill.failure != NULL) {
        g_propagate_error(error, drill.failure);
        return false;
    }
    return true;
}
