/* The servers that are compared, and how to talk to each. A new one is a file in peers/, a line
 * here, its name in workload.c and a row in each workload that runs it. */
#pragma once

#include "bench/process.h"
#include "cli/admin_client.h"
#include "cli/load/websocket.h"
#include "messages/admin.pb-c.h"
#include "messages/arena.h"

#define FREE_PORT "127.0.0.1:0"

/* One server, started afresh for one round. Player P is in room P / per_room. */
typedef struct {
    const char *programs; /* The folder that holds the built servers. */
    const char *folder;   /* Empty, and removed afterwards. */
    const char *log_path;
    int core;
    uint32_t players;
    uint32_t per_room;
    const char *templates;   /* These two are YAML for Warren's world, or NULL. */
    const char *room_fields; /* More of each room's, from the comma before the first. */
    const char *world;       /* If not NULL, the whole world instead. */
    const char *setting;     /* For the --set of `warren run`, or NULL. */
    arena_t *arena;          /* Lasts for the round. */
    uv_loop_t *loop;         /* For its players; NULL for the default one. */
    process_t *process;
    const void *seats; /* The peer's own. */
} venue_t;

typedef struct {
    const char *name;
    const char *subprotocol;
    process_t *(*start)(const venue_t *venue, GError **error);
    /* Optional: does what must come before players connect. It counts towards their memory. */
    bool (*book)(venue_t *venue, GError **error);
    const char *(*path)(const venue_t *venue, uint32_t player);
    /* Optional: without these two, a player is in its room once the socket opens. */
    void (*greet)(const venue_t *venue, uint32_t player, websocket_t *socket);
    bool (*read_greeting)(const venue_t *venue, const uint8_t *bytes, size_t size, bool *seated,
                          GError **error);
    /* Optional: is given each greeting that did not seat the player. */
    void (*answer_greeting)(websocket_t *socket, const uint8_t *bytes, size_t size);
    /* `number` counts each player's lines from 1. */
    void (*say)(websocket_t *socket, uint64_t number, const char *line);
} peer_t;

extern const peer_t peer_floor;
extern const peer_t peer_gathered; /* The floor, with each room's lines gathered. */
extern const peer_t peer_colyseus; /* It broadcasts each line. */
extern const peer_t peer_patches;  /* Colyseus, with lines in state patches. */
extern const peer_t peer_lean;     /* Colyseus, broadcasting in the least memory. */
extern const peer_t peer_warren;
extern const peer_t peer_scripted; /* Warren, with a trivial on_say in every room. */

/* For workloads that start Warren in their own way. The first returns the file's path. */
const char *peer_warren_write_world(const venue_t *venue, GError **error);
process_t *peer_warren_serve(const venue_t *venue, const char *world, GError **error);
const char *peer_warren_data_folder(const venue_t *venue);
char *peer_warren_room(const venue_t *venue, uint32_t room);
admin_client_t *peer_warren_connect(const venue_t *venue, GError **error);

/* Makes the venue's bots, which leaves nothing for `book` to do. */
bool peer_warren_enlist(venue_t *venue, admin_client_t *admin, GError **error);

/* Kills the server, and fails unless its data is sound. */
bool peer_warren_audit(venue_t *venue, GError **error);

/* Warren's `say` request. The floor relays the same bytes. */
void peer_warren_say(websocket_t *socket, uint64_t number, const char *line);
