#include "tests/fuzz/caller.h"

#include "gateway/websocket.h"
#include "tests/fuzz/island.h"
#include "tests/support/suite.h"

#include <unistd.h>

enum {
    GATEWAY = 1,
    READ_BYTES = 16 * 1024,
    WAIT_STEP_MS = 100,
    CLOSING_MS_MAX = 60000,
};

typedef struct {
    stage_t *stage;
    link_set_t links;
    int descriptor; /* The client's end. */
    GString *received;
} caller_t;

stage_t *caller_new_stage(void)
{
    g_random_set_seed(1);
    g_autofree char *world = island_scripted_text();
    stage_t *stage = stage_new_stopped((const char *const[]){"limits.login_timeout=never", NULL});
    stage_write(stage, ISLAND_SCRIPT_NAME, island_script);
    stage_crash(stage, world);
    return stage;
}

/* Lets the server answer, and reads the answer. */
static void exchange(caller_t *caller)
{
    stage_poke_gateways(caller->stage);
    stage_settle(caller->stage);
    char bytes[READ_BYTES];
    for (ssize_t size = 1; size > 0;) {
        link_set_flush(&caller->links);
        size = read(caller->descriptor, bytes, sizeof(bytes));
        g_string_append_len(caller->received, bytes, MAX(size, 0));
    }
}

static void hang_up(caller_t *caller)
{
    shutdown(caller->descriptor, SHUT_WR);
    for (int ms = 0; caller->links.all.length > 0 && ms < CLOSING_MS_MAX; ms += WAIT_STEP_MS) {
        uv_run(caller->links.loop, UV_RUN_NOWAIT);
        exchange(caller);
        stage_advance(caller->stage, WAIT_STEP_MS);
    }
    cr_assert_eq(caller->links.all.length, 0, "the connection stays open after:\n%s",
                 g_strescape(caller->received->str, NULL));
}

static void converse(caller_t *caller, const call_t *call, const uint8_t *input, size_t size)
{
    int pair[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair), 0);
    caller->descriptor = pair[0];
    endpoint_t peer;
    cr_assert(endpoint_parse("127.0.0.1:1", &peer, NULL));
    link_t *link = link_new(&caller->links, pair[1], &peer);
    call->service->serve(link);
    if (call->opening != NULL) {
        link_receive(link, call->opening, strlen(call->opening));
    }
    for (size_t at = 0; at < size && caller->links.open_count > 0; at += call->piece_bytes) {
        link_receive(link, (const char *)input + at, MIN(call->piece_bytes, size - at));
        if (caller->links.board_needs_turn) {
            caller->links.board_needs_turn = false;
            exchange(caller);
        }
    }
    hang_up(caller);
    close(caller->descriptor);
}

GString *caller_call(stage_t *stage, const call_t *call, const uint8_t *input, size_t size)
{
    uv_loop_t loop;
    cr_assert_eq(uv_loop_init(&loop), 0);
    Warren__Limits limits = WARREN__LIMITS__INIT;
    char *trusted[] = {"127.0.0.1"};
    g_autoptr(networks_t) proxies = networks_parse(trusted, call->is_from_proxy ? 1 : 0, NULL);
    g_autoptr(arena_t) scratch = arena_new();
    switchboard_hooks_t hooks = {
        .send = link_hook_send, .hang_up = link_hook_hang_up, .has_room = link_hook_has_room};
    caller_t caller = {.stage = stage, .received = g_string_new(NULL)};
    caller.links = (link_set_t){.loop = &loop,
                                .limits = &limits,
                                .proxies = proxies,
                                .board = stage_take_gateway(stage, GATEWAY, hooks),
                                .encoder = encoder_new(),
                                .scratch = scratch};
    converse(&caller, call, input, size);
    uv_run(&loop, UV_RUN_DEFAULT);
    cr_assert_eq(uv_loop_close(&loop), 0);
    encoder_free(caller.links.encoder);
    websocket_reader_free(caller.links.spare_reader);
    return caller.received;
}
