/* The admin desk: the station that takes an operator's request, asks the actors, workers, stores
 * and gateways that it concerns, and makes one reply of their answers.
 *
 * A request comes in an envelope from the client's address, and replies go to that mailbox. Each
 * request gets exactly one last reply. */
#pragma once

#include "cluster/directory.h"
#include "messages/station.h"
#include "shard/edition.h"

typedef struct desk desk_t;

typedef struct {
    /* Bytes that cannot be guessed. */
    void (*fill_random)(void *bytes, size_t size);
    bool has_threads; /* If not, it reads the files for a reload within one turn. */
} desk_hooks_t;

/* Copies `address` and `hooks`; borrows the rest. */
desk_t *desk_new(const char *address, edition_t *edition, directory_t *directory,
                 const desk_hooks_t *hooks);
void desk_free(desk_t *desk);
station_t desk_station(desk_t *desk);
