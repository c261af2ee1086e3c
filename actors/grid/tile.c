#include "actors/grid/tile.h"

#include <glib.h>

static const struct {
    tile_t offset;
    Warren__Direction direction;
} headings[HEADINGS] = {
    {{0, -1}, WARREN__DIRECTION__NORTH}, {{1, -1}, WARREN__DIRECTION__NORTHEAST},
    {{1, 0}, WARREN__DIRECTION__EAST},   {{1, 1}, WARREN__DIRECTION__SOUTHEAST},
    {{0, 1}, WARREN__DIRECTION__SOUTH},  {{-1, 1}, WARREN__DIRECTION__SOUTHWEST},
    {{-1, 0}, WARREN__DIRECTION__WEST},  {{-1, -1}, WARREN__DIRECTION__NORTHWEST},
};

tile_t tile_of(const Warren__Spot *spot)
{
    return (tile_t){spot->x, spot->y};
}

bool tile_equals(tile_t tile, tile_t other)
{
    return tile.x == other.x && tile.y == other.y;
}

tile_t tile_bounded(int64_t x, int64_t y)
{
    return (tile_t){(int32_t)CLAMP(x, INT16_MIN, INT16_MAX),
                    (int32_t)CLAMP(y, INT16_MIN, INT16_MAX)};
}

static bool read_coordinate(const char *word, int64_t *coordinate)
{
    char *end = NULL;
    *coordinate = g_ascii_strtoll(word, &end, 10);
    return end != word && *end == '\0';
}

bool tile_parse(const char *x, const char *y, tile_t *tile)
{
    int64_t across = 0;
    int64_t down = 0;
    if (!read_coordinate(x, &across) || !read_coordinate(y, &down)) {
        return false;
    }
    *tile = tile_bounded(across, down);
    return true;
}

tile_t tile_toward(tile_t tile, uint32_t heading)
{
    tile_t offset = headings[heading % HEADINGS].offset;
    return (tile_t){tile.x + offset.x, tile.y + offset.y};
}

static int32_t sign_of_difference(int32_t to, int32_t from)
{
    return (to > from) - (to < from);
}

uint32_t tile_heading_to(tile_t from, tile_t to)
{
    tile_t offset = {sign_of_difference(to.x, from.x), sign_of_difference(to.y, from.y)};
    for (uint32_t heading = 0; heading < HEADINGS; heading++) {
        if (tile_equals(headings[heading].offset, offset)) {
            return heading;
        }
    }
    return 0;
}

area_t area_of_tile(tile_t tile)
{
    return (area_t){tile, 1, 1};
}

int32_t area_size(area_t area)
{
    return area.width * area.depth;
}

tile_t area_tile(area_t area, int32_t index)
{
    return (tile_t){area.corner.x + index % area.width, area.corner.y + index / area.width};
}

static int32_t gap_along(int32_t first, int32_t length, int32_t place)
{
    return MAX(MAX(first - place, place - (first + length - 1)), 0);
}

tile_t area_gap(area_t area, tile_t tile)
{
    return (tile_t){gap_along(area.corner.x, area.width, tile.x),
                    gap_along(area.corner.y, area.depth, tile.y)};
}

int32_t area_squared_distance(area_t area, tile_t tile)
{
    tile_t gap = area_gap(area, tile);
    return gap.x * gap.x + gap.y * gap.y;
}

bool area_is_reached(area_t area, tile_t from, reach_t reach)
{
    tile_t gap = area_gap(area, from);
    if (reach == REACH_AROUND) {
        return gap.x <= 1 && gap.y <= 1;
    }
    return gap.x + gap.y <= (reach == REACH_BESIDE ? 1 : 0);
}

bool heading_of_direction(Warren__Direction direction, uint32_t *heading)
{
    for (uint32_t i = 0; i < HEADINGS; i++) {
        if (headings[i].direction == direction) {
            *heading = i;
            return true;
        }
    }
    return false;
}

Warren__Direction heading_direction(uint32_t heading)
{
    return headings[heading % HEADINGS].direction;
}
