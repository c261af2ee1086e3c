#include "content/floor.h"

#include "messages/errors.h"

#include <math.h>
#include <string.h>

static const char HEIGHT_DIGITS[] = "0123456789abcdefghijklmnopqrstuvw";

typedef struct {
    const char *tiles;
    size_t indent;
    uint32_t line;
} row_t;

static bool refuse_tile(const char *tile, int32_t x, int32_t y, GError **error)
{
    if (g_ascii_isspace(*tile)) {
        return FAIL(error,
                    "tile %d,%d is a blank; write 'floor: |', then a row on each line with no "
                    "spaces, and x where there is no tile",
                    x, y);
    }
    return FAIL(error, "tile %d,%d is '%.*s', and must be a height, 0-9 or a-w, or x for none", x,
                y, (int)(g_utf8_next_char(tile) - tile), tile);
}

static bool read_row(floor_t *floor, int32_t y, const char *line, arena_t *arena, GError **error)
{
    char *row = arena_alloc(arena, (size_t)floor->width + 1);
    size_t length = strlen(line);
    for (int32_t x = 0; x < floor->width; x++) {
        row[x] = (size_t)x < length ? g_ascii_tolower(line[x]) : 'x';
        const char *digit = strchr(HEIGHT_DIGITS, row[x]);
        if (digit == NULL && row[x] != 'x') {
            return refuse_tile(&line[x], x, y, error);
        }
        floor->heights[y * floor->width + x] =
            (int16_t)(digit != NULL ? (digit - HEIGHT_DIGITS) * FLOOR_STEPS_PER_UNIT
                                    : FLOOR_NO_TILE);
    }
    floor->rows[y] = row;
    return true;
}

/* Of row_t. They point into `lines`. */
static GArray *find_rows(char **lines)
{
    GArray *rows = g_array_new(false, false, sizeof(row_t));
    for (uint32_t i = 0; lines[i] != NULL; i++) {
        size_t indent = strspn(g_strchomp(lines[i]), " \t");
        row_t row = {lines[i] + indent, indent, i + 1};
        if (row.tiles[0] != '\0') {
            g_array_append_val(rows, row);
        }
    }
    return rows;
}

static bool measure(floor_t *floor, const GArray *rows, uint32_t *bad_line, GError **error)
{
    for (guint y = 0; y < rows->len; y++) {
        const row_t *row = &g_array_index(rows, row_t, y);
        *bad_line = row->line;
        if (y == FLOOR_SIDE_MAX || strlen(row->tiles) > FLOOR_SIDE_MAX) {
            return FAIL(error, "can have at most %d rows of %d tiles", FLOOR_SIDE_MAX,
                        FLOOR_SIDE_MAX);
        }
        if (row->indent != g_array_index(rows, row_t, 0).indent) {
            return FAIL(error, "row %u is not indented like row 0; write x where there is no tile",
                        y);
        }
        floor->width = MAX(floor->width, (int32_t)strlen(row->tiles));
        floor->depth++;
    }
    return true;
}

floor_t *floor_parse(const char *text, arena_t *arena, uint32_t *bad_line, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autoptr(GArray) rows = find_rows(lines);
    floor_t *floor = arena_alloc(arena, sizeof(*floor));
    if (!measure(floor, rows, bad_line, error)) {
        return NULL;
    }
    floor->rows = arena_alloc(arena, rows->len * sizeof(*floor->rows));
    floor->heights = arena_alloc(arena, (size_t)floor->width * rows->len * sizeof(*floor->heights));
    for (int32_t y = 0; y < floor->depth; y++) {
        const row_t *row = &g_array_index(rows, row_t, y);
        *bad_line = row->line;
        if (!read_row(floor, y, row->tiles, arena, error)) {
            return NULL;
        }
    }
    *bad_line = 0;
    if (floor_first_tile(floor) < 0) {
        error_set(error, "has no tiles");
        return NULL;
    }
    return floor;
}

int32_t floor_first_tile(const floor_t *floor)
{
    for (int32_t i = 0; i < floor->width * floor->depth; i++) {
        if (floor->heights[i] != FLOOR_NO_TILE) {
            return i;
        }
    }
    return -1;
}

int32_t floor_height(const floor_t *floor, int32_t x, int32_t y)
{
    bool is_inside = x >= 0 && y >= 0 && x < floor->width && y < floor->depth;
    return is_inside ? floor->heights[y * floor->width + x] : FLOOR_NO_TILE;
}

int32_t floor_steps(double units)
{
    return (int32_t)lround(units * FLOOR_STEPS_PER_UNIT);
}
