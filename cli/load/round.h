/* One swarm, from finding the world to the last reply: a whole plain run, or a step of a ramp. */
#pragma once

#include "cli/load/options.h"

#include <jansson.h>

typedef struct {
    json_t *result; /* As from report_json, with the `world`. */
    char *text;
} round_t;

void round_free(round_t *round);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(round_t, round_free)

typedef enum {
    ROUND_NOT_BEGUN, /* The world could not be reached, or has no place for the bots. */
    ROUND_NOT_LOGGED_IN,
} round_failure_t;

/* `players` is at most that of the options. NULL, with both reasons, if play never began. */
round_t *round_play(const load_options_t *options, uint32_t players, round_failure_t *failure,
                    GError **error);

/* The connections and players that the world has now, added up. */
bool round_count_guests(const load_options_t *options, uint32_t *guests, GError **error);

/* Fails unless the world has a seat for every player of the options. */
bool round_check_seats(const load_options_t *options, GError **error);
