#include "content/floor.h"

#include "messages/errors.h"

#include <math.h>
#include <string.h>

static const char HEIGHT_DIGITS[] = "0123456789abcdefghijklmnopqrstuvw";

static bool read_row(floor_t *floor, int32_t y, const char *line, arena_t *arena, GError **error)
{
    char *row = arena_alloc(arena, (size_t)floor->width + 1);
    size_t length = strlen(line);
    for (int32_t x = 0; x < floor->width; x++) {
        row[x] = (size_t)x < length ? g_ascii_tolower(line[x]) : 'x';
        const char *digit = strchr(HEIGHT_DIGITS, row[x]);
        if (digit == NULL && row[x] != 'x') {
            return FAIL(error, "tile %d,%d must be a height, 0-9 or a-w, or x for none", x, y);
        }
        floor->heights[y * floor->width + x] =
            (int16_t)(digit != NULL ? (digit - HEIGHT_DIGITS) * FLOOR_STEPS_PER_UNIT
                                    : FLOOR_NO_TILE);
    }
    floor->rows[y] = row;
    return true;
}

floor_t *floor_parse(const char *text, arena_t *arena, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    size_t width = 0;
    for (char **line = lines; *line != NULL; line++) {
        if (g_strchomp(*line)[0] != '\0') {
            g_ptr_array_add(rows, *line);
            width = MAX(width, strlen(*line));
        }
    }
    if (rows->len == 0 || rows->len > FLOOR_SIDE_MAX || width > FLOOR_SIDE_MAX) {
        error_set(error, "must have 1 to %d rows of at most %d tiles", FLOOR_SIDE_MAX,
                  FLOOR_SIDE_MAX);
        return NULL;
    }
    floor_t *floor = arena_alloc(arena, sizeof(*floor));
    floor->width = (int32_t)width;
    floor->depth = (int32_t)rows->len;
    floor->rows = arena_alloc(arena, rows->len * sizeof(*floor->rows));
    floor->heights = arena_alloc(arena, width * rows->len * sizeof(*floor->heights));
    for (int32_t y = 0; y < floor->depth; y++) {
        if (!read_row(floor, y, rows->pdata[y], arena, error)) {
            return NULL;
        }
    }
    return floor;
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
