/* What bots type. A new verb is a row in verbs.c. */
#pragma once

#include <stdbool.h>

struct connection;

typedef struct {
    int weight;
    char *(*compose)(struct connection *connection); /* The caller owns the line. */
    bool is_durable;                                 /* If it succeeds. */
    bool junks_a_coin;
} sim_verb_t;

const sim_verb_t *sim_verb_choose(struct connection *connection);
const sim_verb_t *sim_verb_look(void);
