/* Colyseus, as bench/colyseus/ serves it. */
#include "bench/chat.h"
#include "messages/errors.h"

#include <string.h>

/* The first byte of each message. */
enum {
    JOIN_ROOM = 10,
    REFUSAL = 11,
    ROOM_DATA = 13,
    PING = 18,
};

enum {
    SAY_TYPE = 0,
    MESSAGE_PACK_STRING = 0xd9, /* Then a byte of length. */
    SAY_HEADER_BYTES = 4,
};

/* The size of V8's young generation trades memory for speed. */
enum {
    FAST_SEMI_SPACE_MIB = 32,
    LEAN_SEMI_SPACE_MIB = 2, /* With 1 it grows more. */
};

static process_t *start_in_mode(const venue_t *venue, const char *mode, int semi_space_mib,
                                GError **error)
{
    const char *script = arena_printf(venue->arena, "%s/colyseus/server.js", venue->programs);
    if (!g_file_test(script, G_FILE_TEST_EXISTS)) {
        error_set(error, "there is no %s: `make bench` installs it", script);
        return NULL;
    }
    const char *least = arena_printf(venue->arena, "--min-semi-space-size=%d", semi_space_mib);
    const char *most = arena_printf(venue->arena, "--max-semi-space-size=%d", semi_space_mib);
    const char *argv[] = {
        "env", "NODE_ENV=production", "node", "--single-threaded-gc", least, most, script, mode,
        NULL};
    return process_start(argv, venue->core, venue->log_path, error);
}

static process_t *start_broadcast(const venue_t *venue, GError **error)
{
    return start_in_mode(venue, "broadcast", FAST_SEMI_SPACE_MIB, error);
}

static process_t *start_patches(const venue_t *venue, GError **error)
{
    return start_in_mode(venue, "patches", FAST_SEMI_SPACE_MIB, error);
}

static process_t *start_lean(const venue_t *venue, GError **error)
{
    return start_in_mode(venue, "broadcast", LEAN_SEMI_SPACE_MIB, error);
}

static const char *path(const venue_t *venue, uint32_t player)
{
    return arena_printf(venue->arena, "/bench/room-%u?sessionId=p%u", player / venue->per_room,
                        player);
}

static bool read_greeting(G_GNUC_UNUSED const venue_t *venue, const uint8_t *bytes, size_t size,
                          bool *seated, GError **error)
{
    if (size == 0 || bytes[0] == REFUSAL) {
        return FAIL(error, "a seat was refused");
    }
    *seated = bytes[0] == PING;
    return true;
}

/* The answer to the ping shows that the join is complete. */
static void answer_greeting(websocket_t *socket, const uint8_t *bytes, G_GNUC_UNUSED size_t size)
{
    if (bytes[0] == JOIN_ROOM) {
        websocket_send(socket, (const uint8_t[]){JOIN_ROOM}, 1);
        websocket_send(socket, (const uint8_t[]){PING}, 1);
    }
}

static void say(websocket_t *socket, G_GNUC_UNUSED uint64_t number, const char *line)
{
    uint8_t message[SAY_HEADER_BYTES + CHAT_LINE_BYTES] = {ROOM_DATA, SAY_TYPE, MESSAGE_PACK_STRING,
                                                           CHAT_LINE_BYTES};
    memcpy(message + SAY_HEADER_BYTES, line, CHAT_LINE_BYTES);
    websocket_send(socket, message, sizeof(message));
}

const peer_t peer_colyseus = {.name = "colyseus",
                              .start = start_broadcast,
                              .path = path,
                              .read_greeting = read_greeting,
                              .answer_greeting = answer_greeting,
                              .say = say};

const peer_t peer_patches = {.name = "patches",
                             .start = start_patches,
                             .path = path,
                             .read_greeting = read_greeting,
                             .answer_greeting = answer_greeting,
                             .say = say};

const peer_t peer_lean = {.name = "lean",
                          .start = start_lean,
                          .path = path,
                          .read_greeting = read_greeting,
                          .answer_greeting = answer_greeting,
                          .say = say};
