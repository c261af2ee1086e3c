#include "content/doorways.h"

enum {
    DIRECTION_END = WARREN__DIRECTION__OUT + 1
};

static const Warren__Direction opposites[DIRECTION_END] = {
    [WARREN__DIRECTION__NORTH] = WARREN__DIRECTION__SOUTH,
    [WARREN__DIRECTION__EAST] = WARREN__DIRECTION__WEST,
    [WARREN__DIRECTION__SOUTH] = WARREN__DIRECTION__NORTH,
    [WARREN__DIRECTION__WEST] = WARREN__DIRECTION__EAST,
    [WARREN__DIRECTION__UP] = WARREN__DIRECTION__DOWN,
    [WARREN__DIRECTION__DOWN] = WARREN__DIRECTION__UP,
    [WARREN__DIRECTION__NORTHEAST] = WARREN__DIRECTION__SOUTHWEST,
    [WARREN__DIRECTION__SOUTHEAST] = WARREN__DIRECTION__NORTHWEST,
    [WARREN__DIRECTION__SOUTHWEST] = WARREN__DIRECTION__NORTHEAST,
    [WARREN__DIRECTION__NORTHWEST] = WARREN__DIRECTION__SOUTHEAST,
    [WARREN__DIRECTION__IN] = WARREN__DIRECTION__OUT,
    [WARREN__DIRECTION__OUT] = WARREN__DIRECTION__IN,
};

/* The exits from one room to another. */
typedef struct {
    Warren__ExitDef *by_direction[DIRECTION_END];
} ways_t;

static ways_t find_ways(const Warren__RoomDef *from, const Warren__RoomDef *to)
{
    ways_t ways = {0};
    for (size_t i = 0; i < MIN(from->n_exits, DIRECTION_END); i++) {
        if (g_strcmp0(from->exits[i]->to, to->id) == 0) {
            ways.by_direction[from->exits[i]->direction] = from->exits[i];
        }
    }
    return ways;
}

/* The first direction past `after` that has an exit with no opposite among `facing`. */
static size_t next_unpaired(const ways_t *ways, const ways_t *facing, size_t after)
{
    for (size_t direction = after + 1; direction < DIRECTION_END; direction++) {
        if (ways->by_direction[direction] != NULL &&
            facing->by_direction[opposites[direction]] == NULL) {
            return direction;
        }
    }
    return DIRECTION_END;
}

static Warren__ExitDef *find_way_back(const Warren__RoomDef *room, const Warren__RoomDef *next,
                                      Warren__Direction direction)
{
    ways_t back = find_ways(next, room);
    if (back.by_direction[opposites[direction]] != NULL || next == room) {
        return back.by_direction[opposites[direction]];
    }
    ways_t out = find_ways(room, next);
    size_t here = 0;
    size_t there = 0;
    while (here < direction) {
        here = next_unpaired(&out, &back, here);
        there = next_unpaired(&back, &out, there);
    }
    return there < DIRECTION_END ? back.by_direction[there] : NULL;
}

Warren__ExitDef *doorway_other_side(const catalog_t *rooms, const Warren__RoomDef *room,
                                    const Warren__ExitDef *exit)
{
    if (exit->door == NULL || exit->door->one_sided) {
        return NULL;
    }
    const Warren__RoomDef *next = catalog_find(rooms, exit->to);
    Warren__ExitDef *back = next != NULL ? find_way_back(room, next, exit->direction) : NULL;
    return back != NULL && back->door != NULL && back->door->one_sided ? NULL : back;
}
