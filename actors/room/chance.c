#include "actors/room/chance.h"

#include "content/dice.h"
#include "messages/address.h"

/* The generator is SplitMix64. */
#define GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

static uint64_t scramble(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

chance_t chance_for(uint64_t seed, const char *purpose, uint64_t number)
{
    uint64_t state = scramble(seed + GOLDEN_STEP) ^ address_hash(purpose);
    return (chance_t){scramble(scramble(state) + number)};
}

chance_t chance_of_room(room_t *room)
{
    Warren__RoomState *state = room_edit(room);
    RECORD_SET(state, draws, state->draws + 1);
    return chance_for(state->seed, "", state->draws);
}

uint64_t chance_next(chance_t *chance)
{
    chance->state += GOLDEN_STEP;
    return scramble(chance->state);
}

uint64_t chance_below(chance_t *chance, uint64_t limit)
{
    uint64_t draw = chance_next(chance);
    return limit > 0 ? draw % limit : 0;
}

uint32_t chance_between(chance_t *chance, uint32_t min, uint32_t max)
{
    uint64_t span = max > min ? (uint64_t)(max - min) + 1 : 1;
    return min + (uint32_t)chance_below(chance, span);
}

bool chance_hits(chance_t *chance, double percent)
{
    const uint64_t steps = UINT64_C(1) << 40;
    return (double)chance_below(chance, steps) * PERCENT < percent * (double)steps;
}

uint32_t chance_throw(chance_t *chance, const char *dice)
{
    dice_t parsed = dice_of(dice);
    int64_t sum = parsed.bonus;
    for (uint32_t i = 0; i < parsed.count; i++) {
        sum += chance_between(chance, 1, parsed.sides);
    }
    return (uint32_t)MAX(sum, 0);
}

size_t chance_pick(chance_t *chance, const uint32_t *weights, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    uint64_t draw = chance_below(chance, total);
    size_t picked = 0;
    while (picked < count && draw >= weights[picked]) {
        draw -= weights[picked++];
    }
    return picked;
}
