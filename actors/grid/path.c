#include "actors/grid/path.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"

enum {
    COST_STRAIGHT = 10,
    COST_DIAGONAL = 14,
    HEIGHT_SHIFT = 16,
    NO_NODE = 0, /* Nodes count from 1. */
};

typedef struct {
    tile_t tile;
    int32_t height;
    int32_t cost;
    uint32_t parent;
    uint32_t next_on_tile;
    bool is_dead_end;
    bool is_closed;
} node_t;

typedef struct {
    int32_t estimate;
    int32_t cost;
    uint32_t node;
} candidate_t;

typedef struct {
    const room_t *room;
    goal_t goal;
    GArray *nodes;
    GArray *open;            /* A binary heap of candidate_t. */
    uint32_t *first_on_tile; /* By tile. */
} search_t;

uint32_t path_pack(const room_t *room, tile_t tile, int32_t height)
{
    return (uint32_t)layout_index(room, tile) | (uint32_t)height << HEIGHT_SHIFT;
}

tile_t path_tile(const room_t *room, uint32_t packed)
{
    return layout_tile(room, packed & ((1U << HEIGHT_SHIFT) - 1));
}

int32_t path_height(uint32_t packed)
{
    return (int32_t)(packed >> HEIGHT_SHIFT);
}

bool path_is_taken(const room_t *room, tile_t tile)
{
    Warren__Spot entry = room_entry(room);
    return layout_crowd_at(room, tile) > 0 && !tile_equals(tile, tile_of(&entry));
}

bool path_is_open(const room_t *room, tile_t tile, int32_t height)
{
    column_t column;
    column_read(room, tile, &column);
    const section_t *section = column_nearest(&column, height);
    return section != NULL && column_can_step(room, height, section) && !path_is_taken(room, tile);
}

/* Among equals, the one that has come farther goes first, which ends the search sooner. */
static bool goes_before(const candidate_t *first, const candidate_t *second)
{
    if (first->estimate != second->estimate) {
        return first->estimate < second->estimate;
    }
    return first->cost > second->cost;
}

static void push_candidate(GArray *open, candidate_t added)
{
    g_array_append_val(open, added);
    candidate_t *heap = &g_array_index(open, candidate_t, 0);
    size_t place = open->len - 1;
    while (place > 0 && goes_before(&added, &heap[(place - 1) / 2])) {
        heap[place] = heap[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    heap[place] = added;
}

static uint32_t pop_candidate(GArray *open)
{
    candidate_t *heap = &g_array_index(open, candidate_t, 0);
    uint32_t best = heap[0].node;
    size_t count = open->len - 1;
    candidate_t sinking = heap[count];
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && goes_before(&heap[child + 1], &heap[child]);
        if (!goes_before(&heap[child], &sinking)) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = sinking;
    g_array_set_size(open, (guint)count);
    return best;
}

static node_t *node_at(const search_t *search, uint32_t number)
{
    return &g_array_index(search->nodes, node_t, number - 1);
}

/* The octile distance, less the most that the goal's reach can save. */
static int32_t estimate_rest(const search_t *search, tile_t tile)
{
    tile_t gap = area_gap(search->goal.area, tile);
    int32_t diagonals = MIN(gap.x, gap.y);
    int32_t cost = diagonals * COST_DIAGONAL + (MAX(gap.x, gap.y) - diagonals) * COST_STRAIGHT;
    return search->goal.reach == REACH_ON ? cost : MAX(cost - COST_DIAGONAL, 0);
}

static void offer(search_t *search, node_t offered)
{
    uint32_t *first = &search->first_on_tile[layout_index(search->room, offered.tile)];
    uint32_t number = *first;
    while (number != NO_NODE && node_at(search, number)->height != offered.height) {
        number = node_at(search, number)->next_on_tile;
    }
    if (number == NO_NODE) {
        offered.next_on_tile = *first;
        g_array_append_val(search->nodes, offered);
        number = search->nodes->len;
        *first = number;
    } else if (offered.cost < node_at(search, number)->cost) {
        node_at(search, number)->cost = offered.cost;
        node_at(search, number)->parent = offered.parent;
    } else {
        return;
    }
    int32_t estimate = offered.cost + estimate_rest(search, offered.tile);
    push_candidate(search->open, (candidate_t){estimate, offered.cost, number});
}

/* Offers each surface of a neighbour. Returns whether the walker could step to any. */
static bool try_neighbour(search_t *search, uint32_t from, uint32_t heading)
{
    node_t origin = *node_at(search, from);
    tile_t tile = tile_toward(origin.tile, heading);
    column_t column;
    column_read(search->room, tile, &column);
    bool is_reachable = false;
    for (size_t i = 0; i < column.count; i++) {
        const section_t *section = &column.sections[i];
        if (!column_can_step(search->room, origin.height, section)) {
            continue;
        }
        is_reachable = true;
        int32_t cost = origin.cost + (heading % 2 == 0 ? COST_STRAIGHT : COST_DIAGONAL) +
                       MAX(section->height - origin.height, 0);
        if (!path_is_taken(search->room, tile)) {
            offer(search,
                  (node_t){.tile = tile,
                           .height = section->height,
                           .cost = cost,
                           .parent = from,
                           .is_dead_end = section->surface != WARREN__OBJECT__SURFACE__WALKABLE});
        }
    }
    return is_reachable;
}

/* A diagonal needs one of the two tiles beside it to be open. */
static void expand(search_t *search, uint32_t from)
{
    bool is_open[HEADINGS] = {false};
    for (uint32_t heading = 0; heading < HEADINGS; heading += 2) {
        is_open[heading] = try_neighbour(search, from, heading);
    }
    for (uint32_t heading = 1; heading < HEADINGS; heading += 2) {
        if (is_open[heading - 1] || is_open[(heading + 1) % HEADINGS]) {
            try_neighbour(search, from, heading);
        }
    }
}

/* To be near a thing, nobody sits down unasked. */
static bool is_goal(const search_t *search, const node_t *node)
{
    return area_is_reached(search->goal.area, node->tile, search->goal.reach) &&
           (!node->is_dead_end || search->goal.reach == REACH_ON);
}

static uint32_t run_search(search_t *search)
{
    uint32_t nodes_left = room_rules(search->room)->grid->path_nodes_max;
    while (search->open->len > 0 && nodes_left > 0) {
        uint32_t number = pop_candidate(search->open);
        node_t *node = node_at(search, number);
        if (is_goal(search, node)) {
            return number;
        }
        if (!node->is_closed && !node->is_dead_end) {
            node->is_closed = true;
            nodes_left--;
            expand(search, number);
        }
    }
    return NO_NODE;
}

GArray *path_find(const room_t *room, const Warren__Spot *from, goal_t goal)
{
    bool is_too_far = false;
    return path_search(room, from, goal, &is_too_far);
}

GArray *path_search(const room_t *room, const Warren__Spot *from, goal_t goal, bool *is_too_far)
{
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(node_t));
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(candidate_t));
    size_t tiles = layout_size(room);
    g_autofree uint32_t *first_on_tile = g_new0(uint32_t, tiles);
    search_t search = {room, goal, nodes, open, first_on_tile};
    offer(&search, (node_t){.tile = tile_of(from), .height = from->z});

    uint32_t number = run_search(&search);
    *is_too_far = number == NO_NODE && open->len > 0;
    if (number == NO_NODE) {
        return NULL;
    }
    GArray *path = g_array_new(false, false, sizeof(uint32_t));
    for (const node_t *node = node_at(&search, number); node->parent != NO_NODE;
         node = node_at(&search, node->parent)) {
        uint32_t packed = path_pack(room, node->tile, node->height);
        g_array_append_val(path, packed);
    }
    return path;
}
