/* What bots type. A new verb is a row in verbs.c. */
#pragma once

#include "tests/simulator/simulate.h"

struct connection;

typedef struct {
    int weight;
    /* NULL if the verb makes no sense just now. The caller owns the line. */
    char *(*compose)(struct connection *connection);
    const char *line; /* In place of `compose`, if it is always the same. */
    bool is_durable;  /* If it succeeds. */
    bool junks_a_coin;
    /* Any of these may be left out. */
    sim_count_t count;    /* Of its successes. */
    sim_count_t failures; /* Of the times that its script fails. */
    sim_count_t crashes;  /* Of those that strike while it is unanswered. */
    sim_count_t prepares; /* A run that aims at this kind of crash types it more often. */
} sim_verb_t;

typedef struct {
    const sim_verb_t *verb;
    char *line; /* The caller owns it. */
} sim_command_t;

typedef struct {
    const sim_verb_t *verbs;
    size_t count;
} sim_verbs_t;

extern const sim_verbs_t furnished_verbs;

sim_command_t sim_verb_choose(struct connection *connection);
sim_command_t sim_verb_look(void);
