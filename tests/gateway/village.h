/* A real server on a small world, for the gateway's tests.
 *
 * Players start on The Green. The Mill is north of it, on another shard. To the east is The Hoard,
 * which can hold HOARD_THINGS things that each have a name of their own. */
#pragma once

#include "tests/support/scratch.h"
#include "tests/support/server.h"

enum {
    HOARD_THINGS = 5000,
};

typedef struct {
    scratch_t *scratch;
    server_t *server;
    uint16_t telnet;
    uint16_t web;
} village_t;

/* The Hoard is empty. `settings` are KEY=VALUE, and end in NULL. Commands have no rate
 * limit unless one is set. */
village_t *village_start_with(const char *const *settings);
#define village_start(...) village_start_with((const char *const[]){__VA_ARGS__, NULL})

/* With The Hoard full, and a small limits.unsent_bytes. */
village_t *village_start_with_hoard(void);

void village_free(village_t *village);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(village_t, village_free)

/* Waits until the server has logged `text`. */
void village_await_log(const village_t *village, const char *text);
