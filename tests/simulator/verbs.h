/* What bots type. A new verb is a row in verbs.c. */
#pragma once

#include "tests/simulator/simulate.h"

struct connection;

typedef struct {
    int weight;
    /* NULL if the verb makes no sense just now. The caller owns the line. */
    char *(*compose)(struct connection *connection);
    bool is_durable; /* If it succeeds. */
    bool junks_a_coin;
    sim_count_t count; /* Of its successes, unless this is left out. */
} sim_verb_t;

typedef struct {
    const sim_verb_t *verb;
    char *line; /* The caller owns it. */
} sim_command_t;

sim_command_t sim_verb_choose(struct connection *connection);
sim_command_t sim_verb_look(void);
