/* The admin desk: the station that takes an operator's request, asks the actors, workers, stores
 * and gateways that it concerns, and makes one reply of their answers. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"
#include "messages/station.h"

typedef struct desk desk_t;

typedef struct {
    void *context;
    /* `client` is what came with the request. */
    void (*reply)(void *context, GBytes *client, const Warren__AdminReply *reply);
    /* Bytes that cannot be guessed. */
    void (*fill_random)(void *bytes, size_t size);
} desk_hooks_t;

/* Copies `address` and `hooks`; borrows the rest. */
desk_t *desk_new(const char *address, const world_t *world, directory_t *directory,
                 const desk_hooks_t *hooks);
void desk_free(desk_t *desk);
station_t desk_station(desk_t *desk);

/* Each request gets exactly one reply, within seconds. Give the station a turn afterwards. */
void desk_request(desk_t *desk, GBytes *client, const Warren__AdminRequest *request,
                  int64_t now_ms);
