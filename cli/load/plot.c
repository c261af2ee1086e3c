#include "cli/load/plot.h"

#include <string.h>

enum {
    NO_TILE = 'x',
    SEARCHED_TILES_MAX = 1024, /* Well short of where a server gives up. */
};

/* From the least in the way to the most. */
typedef enum {
    BULK_NONE,
    BULK_SEAT, /* A way can end on it. */
    BULK_OBSTACLE,
} bulk_t;

typedef struct {
    area_t area;
    bulk_t bulk;
} piece_t;

struct plot {
    const char *viewer;
    GStrv rows; /* NULL without a floor. */
    area_t bounds;
    GHashTable *pieces; /* By id. */
    bool is_moving;
    bool is_ending; /* The next step is the last of a walk. */
};

plot_t *plot_new(const char *viewer)
{
    plot_t *plot = g_new0(plot_t, 1);
    plot->viewer = viewer;
    plot->pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return plot;
}

void plot_free(plot_t *plot)
{
    g_hash_table_unref(plot->pieces);
    g_strfreev(plot->rows);
    g_free(plot);
}

void plot_reset(plot_t *plot, const Warren__FloorView *floor)
{
    g_hash_table_remove_all(plot->pieces);
    g_clear_pointer(&plot->rows, g_strfreev);
    plot->bounds = (area_t){0};
    plot->is_moving = plot->is_ending = false;
    if (floor == NULL || floor->n_rows == 0) {
        return;
    }
    plot->rows = g_new0(char *, floor->n_rows + 1);
    plot->bounds = (area_t){.width = INT32_MAX, .depth = (int32_t)floor->n_rows};
    for (size_t i = 0; i < floor->n_rows; i++) {
        plot->rows[i] = g_strdup(floor->rows[i]);
        plot->bounds.width = MIN(plot->bounds.width, (int32_t)strlen(floor->rows[i]));
    }
}

static bulk_t bulk_of(const Warren__Thing *thing)
{
    if (thing->kind != WARREN__KIND__ITEM) {
        return BULK_OBSTACLE;
    }
    if (thing->object == NULL || !thing->object->placed) {
        return BULK_NONE;
    }
    return thing->object->surface == WARREN__OBJECT__SURFACE__SIT ? BULK_SEAT : BULK_OBSTACLE;
}

void plot_note(plot_t *plot, const Warren__Thing *thing)
{
    if (plot->rows == NULL || thing->at == NULL) {
        plot_forget(plot, thing->id);
        return;
    }
    piece_t *piece = g_new(piece_t, 1);
    *piece = (piece_t){area_of_tile(tile_of(thing->at)), bulk_of(thing)};
    if (thing->object != NULL && thing->object->placed) {
        piece->area.width = (int32_t)thing->object->width;
        piece->area.depth = (int32_t)thing->object->depth;
    }
    g_hash_table_insert(plot->pieces, g_strdup(thing->id), piece);
}

void plot_forget(plot_t *plot, const char *id)
{
    g_hash_table_remove(plot->pieces, id);
}

news_t plot_move(plot_t *plot, const Warren__Motion *motion)
{
    const piece_t *own = g_hash_table_lookup(plot->pieces, plot->viewer);
    news_t news = NEWS_NONE;
    for (size_t i = 0; i < motion->n_moves; i++) {
        const Warren__Motion__Move *move = motion->moves[i];
        piece_t *piece = g_hash_table_lookup(plot->pieces, move->id);
        if (piece == NULL) {
            continue;
        }
        piece->area.corner = tile_of(move->to);
        if (piece == own && move->way != WARREN__MOTION__MOVE__WAY__JUMP) {
            news = move->way == WARREN__MOTION__MOVE__WAY__ROLL ? NEWS_RIDE : NEWS_STEP;
        }
    }
    if (news != NEWS_NONE) {
        plot->is_moving = !plot->is_ending;
        plot->is_ending = false;
    }
    return news;
}

/* A tick's motion comes after its occurrences, and so the last step of a walk after its end. */
void plot_hear(plot_t *plot, const Warren__Occurrence *occurrence)
{
    static const char *const halts[] = {"walk_end", "walk_blocked", "walk_stopped", "teleport_end",
                                        NULL};
    if (g_strv_contains(halts, occurrence->kind)) {
        plot->is_moving = false;
        plot->is_ending = strcmp(occurrence->kind, "walk_end") == 0;
    }
}

const area_t *plot_area_of(const plot_t *plot, const char *id)
{
    const piece_t *piece = g_hash_table_lookup(plot->pieces, id);
    return piece != NULL ? &piece->area : NULL;
}

const tile_t *plot_here(const plot_t *plot)
{
    const area_t *own = plot_area_of(plot, plot->viewer);
    return own != NULL ? &own->corner : NULL;
}

area_t plot_bounds(const plot_t *plot)
{
    return plot->bounds;
}

bool plot_is_within_reach(const plot_t *plot, const char *id, reach_t reach)
{
    const area_t *area = plot_area_of(plot, id);
    const tile_t *here = plot_here(plot);
    return area == NULL || here == NULL || area_is_reached(*area, *here, reach);
}

int32_t plot_steps_to(const plot_t *plot, const char *id)
{
    const area_t *area = plot_area_of(plot, id);
    const tile_t *here = plot_here(plot);
    tile_t gap = area != NULL && here != NULL ? area_gap(*area, *here) : (tile_t){0};
    return MAX(gap.x, gap.y);
}

bool plot_is_moving(const plot_t *plot)
{
    return plot->is_moving;
}

static char level_of(const plot_t *plot, tile_t tile)
{
    bool is_inside = plot->rows != NULL && area_is_reached(plot->bounds, tile, REACH_ON);
    return (char)(is_inside ? plot->rows[tile.y][tile.x] : NO_TILE);
}

bool plot_is_bare(const plot_t *plot, tile_t tile)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, plot->pieces);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        const piece_t *piece = value;
        if (piece->bulk != BULK_NONE && area_is_reached(piece->area, tile, REACH_ON)) {
            return false;
        }
    }
    return level_of(plot, tile) != NO_TILE;
}

static size_t index_of(const plot_t *plot, tile_t tile)
{
    return (size_t)tile.y * (size_t)plot->bounds.width + (size_t)tile.x;
}

/* The sum of what is on each tile, apart from the viewer, up to BULK_OBSTACLE. */
static uint8_t *chart_bulk(const plot_t *plot)
{
    const piece_t *own = g_hash_table_lookup(plot->pieces, plot->viewer);
    uint8_t *chart = g_new0(uint8_t, (size_t)area_size(plot->bounds));
    GHashTableIter each;
    g_hash_table_iter_init(&each, plot->pieces);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        const piece_t *piece = value;
        for (int32_t i = 0; piece != own && i < area_size(piece->area); i++) {
            tile_t tile = area_tile(piece->area, i);
            if (level_of(plot, tile) != NO_TILE) {
                uint8_t *bulk = &chart[index_of(plot, tile)];
                *bulk = (uint8_t)MIN(*bulk + piece->bulk, BULK_OBSTACLE);
            }
        }
    }
    return chart;
}

bool plot_has_clear_way(const plot_t *plot, area_t goal, reach_t reach)
{
    const tile_t *here = plot_here(plot);
    if (here == NULL || level_of(plot, *here) == NO_TILE) {
        return false;
    }
    g_autofree uint8_t *chart = chart_bulk(plot);
    tile_t found[SEARCHED_TILES_MAX] = {*here};
    size_t count = chart[index_of(plot, *here)] == BULK_NONE;
    for (size_t i = 0; i < count; i++) {
        if (area_is_reached(goal, found[i], reach)) {
            return true;
        }
        for (uint32_t heading = 0; heading < HEADINGS; heading += QUARTER_TURN) {
            tile_t next = tile_toward(found[i], heading);
            if (level_of(plot, next) != level_of(plot, *here)) {
                continue;
            }
            uint8_t *bulk = &chart[index_of(plot, next)];
            if (*bulk == BULK_SEAT && reach == REACH_ON && area_is_reached(goal, next, reach)) {
                return true;
            }
            if (*bulk == BULK_NONE && count < SEARCHED_TILES_MAX) {
                *bulk = BULK_OBSTACLE;
                found[count++] = next;
            }
        }
    }
    return false;
}
