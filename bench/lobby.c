#include "bench/lobby.h"

#include "messages/errors.h"

enum {
    WAKE_EVERY_MS = 100,
    STALL_S = 20,
};

typedef struct {
    lobby_t *lobby;
    websocket_t *socket;
    uint32_t number;
    bool seated;
} guest_t;

struct lobby {
    const peer_t *peer;
    const venue_t *venue;
    lobby_hook_t hook;
    void *context;
    uv_loop_t *loop;
    dialer_t *dialer;
    uv_timer_t waker;
    guest_t *guests;
    uint32_t dialled;
    uint32_t seated;
    int64_t last_seated_us;
    GError *failure; /* The first. */
};

static void on_wake(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

lobby_t *lobby_new(const peer_t *peer, venue_t *venue, lobby_hook_t hook, void *context,
                   GError **error)
{
    if (peer->book != NULL && !peer->book(venue, error)) {
        return NULL;
    }
    uv_loop_t *loop = venue->loop != NULL ? venue->loop : uv_default_loop();
    dialer_t *dialer = dialer_new(loop, process_web_address(venue->process), error);
    if (dialer == NULL) {
        return NULL;
    }
    lobby_t *lobby = g_new(lobby_t, 1);
    *lobby = (lobby_t){.peer = peer,
                       .venue = venue,
                       .hook = hook,
                       .context = context,
                       .loop = loop,
                       .dialer = dialer,
                       .guests = g_new(guest_t, venue->players)};
    uv_timer_init(loop, &lobby->waker);
    uv_timer_start(&lobby->waker, on_wake, WAKE_EVERY_MS, WAKE_EVERY_MS);
    return lobby;
}

void lobby_free(lobby_t *lobby)
{
    if (lobby == NULL) {
        return;
    }
    uv_close((uv_handle_t *)&lobby->waker, NULL);
    for (uint32_t i = 0; i < lobby->dialled; i++) {
        websocket_close(lobby->guests[i].socket);
    }
    uv_run(lobby->loop, UV_RUN_DEFAULT);
    dialer_free(lobby->dialer);
    g_clear_error(&lobby->failure);
    g_free(lobby->guests);
    g_free(lobby);
}

static void seat(guest_t *guest)
{
    guest->seated = true;
    guest->lobby->seated++;
    guest->lobby->last_seated_us = g_get_monotonic_time();
}

static void on_opened(void *context)
{
    guest_t *guest = context;
    const lobby_t *lobby = guest->lobby;
    if (lobby->peer->greet != NULL) {
        lobby->peer->greet(lobby->venue, guest->number, guest->socket);
    }
    if (lobby->peer->read_greeting == NULL) {
        seat(guest);
    }
}

static void read_greeting(guest_t *guest, const uint8_t *bytes, size_t size)
{
    lobby_t *lobby = guest->lobby;
    const peer_t *peer = lobby->peer;
    bool seated = false;
    if (!peer->read_greeting(lobby->venue, bytes, size, &seated, &lobby->failure)) {
        return;
    }
    if (seated) {
        seat(guest);
    } else if (peer->answer_greeting != NULL) {
        peer->answer_greeting(guest->socket, bytes, size);
    }
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    guest_t *guest = context;
    const lobby_t *lobby = guest->lobby;
    if (guest->seated) {
        lobby->hook(lobby->context, guest->number, bytes, size);
    } else if (lobby->failure == NULL) {
        read_greeting(guest, bytes, size);
    }
}

static void on_lost(void *context, const char *reason)
{
    guest_t *guest = context;
    if (guest->lobby->failure == NULL) {
        error_set(&guest->lobby->failure, "player %u lost its link: %s", guest->number, reason);
    }
}

static bool dial_more(lobby_t *lobby, uint32_t players, GError **error)
{
    static const websocket_hooks_t hooks = {on_opened, on_message, on_lost};
    const peer_t *peer = lobby->peer;
    while (lobby->dialled < MIN(players, lobby->seated + WEBSOCKET_OPENING_MAX)) {
        guest_t *guest = &lobby->guests[lobby->dialled];
        *guest = (guest_t){.lobby = lobby, .number = lobby->dialled++};
        guest->socket = websocket_open(lobby->dialer, peer->path(lobby->venue, guest->number),
                                       peer->subprotocol, &hooks, guest, error);
        if (guest->socket == NULL) {
            return false;
        }
    }
    return true;
}

bool lobby_seat(lobby_t *lobby, uint32_t players, const volatile sig_atomic_t *interrupted,
                GError **error)
{
    g_assert(players <= lobby->venue->players);
    lobby->last_seated_us = g_get_monotonic_time();
    while (lobby->seated < players) {
        if (!dial_more(lobby, players, error) || !lobby_serve(lobby, interrupted, error)) {
            return false;
        }
        if (g_get_monotonic_time() - lobby->last_seated_us > STALL_S * G_TIME_SPAN_SECOND) {
            return FAIL(error, "nothing came for %d s, with %u players seated", STALL_S,
                        lobby->seated);
        }
    }
    return true;
}

bool lobby_serve(lobby_t *lobby, const volatile sig_atomic_t *interrupted, GError **error)
{
    uv_run(lobby->loop, UV_RUN_ONCE);
    if (lobby->failure != NULL) {
        return FAIL(error, "%s", lobby->failure->message);
    }
    return !*interrupted || FAIL(error, "interrupted");
}

uv_loop_t *lobby_loop(const lobby_t *lobby)
{
    return lobby->loop;
}

websocket_t *lobby_socket(const lobby_t *lobby, uint32_t player)
{
    return lobby->guests[player].socket;
}
