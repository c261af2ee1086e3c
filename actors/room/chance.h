/* Repeatable randomness. A stream is a value: the same seed gives the same draws on any machine. */
#pragma once

#include "actors/room/room.h"

enum {
    PERCENT = 100
};

typedef struct {
    uint64_t state;
} chance_t;

/* The stream for roll `number` of whatever `purpose` names. It does not depend on other draws. */
chance_t chance_for(uint64_t seed, const char *purpose, uint64_t number);

/* The room's next stream, for what depends on the course of play. */
chance_t chance_of_room(room_t *room);

uint64_t chance_next(chance_t *chance);

/* From 0 up to but not including `limit`; 0 if that is 0. */
uint64_t chance_below(chance_t *chance, uint64_t limit);

/* Both ends are included. */
uint32_t chance_between(chance_t *chance, uint32_t min, uint32_t max);

/* True that often. It takes one draw, whatever the percentage. */
bool chance_hits(chance_t *chance, double percent);

/* Throws a loaded world's dice. NULL throws 0. */
uint32_t chance_throw(chance_t *chance, const char *dice);

/* An index, by weight. It is `count` if all the weights are 0. */
size_t chance_pick(chance_t *chance, const uint32_t *weights, size_t count);
