/* The admin desk: the station that takes an operator's request, asks the actors, workers, stores
 * and gateways that it concerns, and makes one reply of their answers.
 *
 * A request comes in an envelope from the client's address, and replies go to that mailbox. Each
 * request gets exactly one last reply. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"
#include "messages/station.h"

typedef struct desk desk_t;

typedef struct {
    /* Bytes that cannot be guessed. */
    void (*fill_random)(void *bytes, size_t size);
} desk_hooks_t;

/* Copies `address` and `hooks`; borrows the rest. */
desk_t *desk_new(const char *address, const world_t *world, directory_t *directory,
                 const desk_hooks_t *hooks);
void desk_free(desk_t *desk);
station_t desk_station(desk_t *desk);
