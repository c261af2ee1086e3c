#include "actors/games/banzai.h"
#include "actors/grid/layout.h"

#include <stdlib.h>

/* A cell is one of these, or FIRST_REGION plus the number of the region that it is in. */
enum {
    UNSEEN,
    WALL,
    OUTSIDE,
    FIRST_REGION,
};

/* It has a margin of one cell, which joins all that touches the edge into one region. */
typedef struct {
    area_t area;
    uint32_t *cells;
    int32_t *pending;
} board_t;

static int32_t cell_of(const board_t *board, tile_t tile)
{
    return (tile.y - board->area.corner.y) * board->area.width + tile.x - board->area.corner.x;
}

static board_t new_board(entity_list_t tiles, step_t *step)
{
    tile_t first = {INT32_MAX, INT32_MAX};
    tile_t beyond = {0, 0};
    for (size_t i = 0; i < tiles.count; i++) {
        area_t footprint = object_footprint(tiles.entities[i]);
        first.x = MIN(first.x, footprint.corner.x);
        first.y = MIN(first.y, footprint.corner.y);
        beyond.x = MAX(beyond.x, footprint.corner.x + footprint.width);
        beyond.y = MAX(beyond.y, footprint.corner.y + footprint.depth);
    }
    area_t area = {{first.x - 1, first.y - 1}, beyond.x - first.x + 2, beyond.y - first.y + 2};
    size_t size = (size_t)area_size(area);
    return (board_t){area, arena_alloc(step->scratch, size * sizeof(uint32_t)),
                     arena_alloc_raw(step->scratch, size * sizeof(int32_t))};
}

static void build_walls(const board_t *board, entity_list_t tiles, Warren__Team team)
{
    for (size_t i = 0; i < tiles.count; i++) {
        area_t footprint = object_footprint(tiles.entities[i]);
        for (int32_t j = 0; banzai_team(tiles.entities[i]) == team && j < area_size(footprint);
             j++) {
            board->cells[cell_of(board, area_tile(footprint, j))] = WALL;
        }
    }
}

/* A step off one side comes in at the other, which is margin too. */
static void flood(const board_t *board, int32_t start, uint32_t mark)
{
    const int32_t steps[] = {-1, 1, -board->area.width, board->area.width};
    int32_t size = area_size(board->area);
    size_t count = 0;
    board->cells[start] = mark;
    board->pending[count++] = start;
    while (count > 0) {
        int32_t cell = board->pending[--count];
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
            int32_t next = cell + steps[i];
            if (next >= 0 && next < size && board->cells[next] == UNSEEN) {
                board->cells[next] = mark;
                board->pending[count++] = next;
            }
        }
    }
}

static uint32_t mark_under(const board_t *board, const entity_t *tile)
{
    return board->cells[cell_of(board, tile_of(entity_spot(tile)))];
}

static entity_list_t *gather(const board_t *board, size_t count, entity_list_t tiles, step_t *step)
{
    entity_list_t *regions = arena_alloc(step->scratch, count * sizeof(*regions));
    for (size_t i = 0; i < tiles.count; i++) {
        uint32_t mark = mark_under(board, tiles.entities[i]);
        if (mark >= FIRST_REGION) {
            regions[mark - FIRST_REGION].count++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        regions[i] = (entity_list_t){.entities = step_list(step, regions[i].count)};
    }
    for (size_t i = 0; i < tiles.count; i++) {
        uint32_t mark = mark_under(board, tiles.entities[i]);
        if (mark >= FIRST_REGION) {
            entity_list_t *region = &regions[mark - FIRST_REGION];
            region->entities[region->count++] = tiles.entities[i];
        }
    }
    return regions;
}

static int compare_largest_first(const void *left, const void *right)
{
    const entity_list_t *first = left;
    const entity_list_t *second = right;
    if (first->count != second->count) {
        return first->count > second->count ? -1 : 1;
    }
    return g_strcmp0(first->entities[0]->record->id, second->entities[0]->record->id);
}

static entity_list_t tiles_on_the_floor(const room_t *room, step_t *step)
{
    entity_list_t all = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__BANZAI_TILE);
    entity_list_t tiles = {.entities = step_list(step, all.count)};
    for (size_t i = 0; i < all.count; i++) {
        const Warren__Spot *spot = entity_spot(all.entities[i]);
        if (spot != NULL && layout_is_tile(room, tile_of(spot))) {
            tiles.entities[tiles.count++] = all.entities[i];
        }
    }
    return tiles;
}

enclosures_t banzai_enclosures(const room_t *room, Warren__Team team, step_t *step)
{
    enclosures_t found = {0};
    entity_list_t tiles = tiles_on_the_floor(room, step);
    if (tiles.count == 0) {
        return found;
    }
    board_t board = new_board(tiles, step);
    build_walls(&board, tiles, team);
    flood(&board, 0, OUTSIDE);
    for (size_t i = 0; i < tiles.count; i++) {
        int32_t cell = cell_of(&board, tile_of(entity_spot(tiles.entities[i])));
        if (board.cells[cell] == UNSEEN) {
            flood(&board, cell, FIRST_REGION + (uint32_t)found.count++);
        }
    }
    if (found.count > 0) {
        found.regions = gather(&board, found.count, tiles, step);
        qsort(found.regions, found.count, sizeof(*found.regions), compare_largest_first);
    }
    return found;
}
