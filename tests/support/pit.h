/* A world for fights: a safe `camp`, and east of it, on another shard, a `pit`.
 *
 * Unless a test's rules say otherwise, a player never misses or dodges. Each starts with 100 coins
 * and, unequipped, a sword, a twig, a bow, a fang, a vest and a ring. */
#pragma once

#include "tests/support/play.h"

#define PIT_SURE_PLAYERS "accuracy: 100, dodge: 0, hp: 1000"

/* Each part is YAML for the inside of a flow collection, or NULL. */
typedef struct {
    const char *players;
    const char *combat;
    const char *foe; /* The creature `foe`, "a foe", */
    const char *pal; /* and, if given, `pal`, "a pal". */
} pit_t;

char *pit_world(pit_t pit);
stage_t *pit_new(pit_t pit);

/* A new player, who has just walked in. */
puppet_t *pit_enter(stage_t *stage, const char *name);

/* Lets time pass until the player reads `text`, and returns all that was read meanwhile, which
 * lasts until the next read. It asserts that the text comes. */
const char *pit_await(puppet_t *player, const char *text);

/* From `state entity`. `who` is a player's id, or the template of a creature in the pit. */
json_int_t pit_number(stage_t *stage, const char *who, const char *field);
bool pit_is_at(stage_t *stage, const char *who, const char *band);

size_t pit_count(const char *text, const char *part);
