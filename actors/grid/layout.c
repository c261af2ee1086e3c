#include "actors/grid/layout.h"

#include "actors/objects/behavior.h"
#include "actors/objects/object.h"

/* Entities sorted into numbered bins. Bin N runs from `starts[N]` to `starts[N + 1]`. */
typedef struct {
    uint32_t *starts;
    entity_t **entities;
    uint64_t version;
} bins_t;

typedef struct {
    uint32_t bin;
    entity_t *entity;
} filing_t;

struct layout {
    bins_t by_tile;
    bins_t by_behavior;
    uint32_t *crowds; /* By tile. */
    uint64_t crowds_version;
};

/* The index is a cache, so even a room that is only read may build it. */
static layout_t *layout_of(const room_t *room)
{
    if (room->layout == NULL) {
        ((room_t *)room)->layout = g_new0(layout_t, 1);
    }
    return room->layout;
}

static void clear_bins(bins_t *bins)
{
    g_free(bins->starts);
    g_free(bins->entities);
}

void layout_free(layout_t *layout)
{
    if (layout != NULL) {
        clear_bins(&layout->by_tile);
        clear_bins(&layout->by_behavior);
        g_free(layout->crowds);
        g_free(layout);
    }
}

/* Each bin keeps the order of the filings. */
static void fill_bins(bins_t *bins, size_t bin_count, const GArray *filings)
{
    clear_bins(bins);
    bins->starts = g_new0(uint32_t, bin_count + 2);
    bins->entities = g_new(entity_t *, filings->len + 1);
    for (guint i = 0; i < filings->len; i++) {
        bins->starts[g_array_index(filings, filing_t, i).bin + 2]++;
    }
    for (size_t bin = 2; bin < bin_count + 2; bin++) {
        bins->starts[bin] += bins->starts[bin - 1];
    }
    for (guint i = 0; i < filings->len; i++) {
        const filing_t *filing = &g_array_index(filings, filing_t, i);
        bins->entities[bins->starts[filing->bin + 1]++] = filing->entity;
    }
}

static entity_list_t open_bin(const bins_t *bins, size_t bin)
{
    uint32_t start = bins->starts[bin];
    return (entity_list_t){bins->entities + start, bins->starts[bin + 1] - start};
}

bool layout_is_tile(const room_t *room, tile_t tile)
{
    return room->ground != NULL && floor_height(room->ground, tile.x, tile.y) != FLOOR_NO_TILE;
}

size_t layout_size(const room_t *room)
{
    return (size_t)room->ground->width * (size_t)room->ground->depth;
}

size_t layout_index(const room_t *room, tile_t tile)
{
    return (size_t)tile.y * (size_t)room->ground->width + (size_t)tile.x;
}

tile_t layout_tile(const room_t *room, size_t index)
{
    size_t width = (size_t)room->ground->width;
    return (tile_t){(int32_t)(index % width), (int32_t)(index / width)};
}

static int compare_levels(const void *left, const void *right)
{
    const entity_t *first = ((const filing_t *)left)->entity;
    const entity_t *second = ((const filing_t *)right)->entity;
    if (object_is_placed(first) != object_is_placed(second)) {
        return object_is_placed(first) ? -1 : 1;
    }
    return entity_spot(first)->z - entity_spot(second)->z;
}

static void index_tiles(const room_t *room, bins_t *bins)
{
    g_autoptr(GArray) filings =
        g_array_sized_new(false, false, sizeof(filing_t), room->floor.length);
    for (GList *link = room->floor.head; link != NULL; link = link->next) {
        entity_t *thing = link->data;
        if (entity_spot(thing) == NULL) {
            continue;
        }
        area_t footprint = object_footprint(thing);
        for (int32_t i = 0; i < area_size(footprint); i++) {
            tile_t tile = area_tile(footprint, i);
            if (layout_is_tile(room, tile)) {
                filing_t filing = {(uint32_t)layout_index(room, tile), thing};
                g_array_append_val(filings, filing);
            }
        }
    }
    g_array_sort(filings, compare_levels);
    fill_bins(bins, layout_size(room), filings);
    bins->version = room->things_version;
}

entity_list_t layout_things_at(const room_t *room, tile_t tile)
{
    if (!layout_is_tile(room, tile)) {
        return (entity_list_t){0};
    }
    bins_t *bins = &layout_of(room)->by_tile;
    if (bins->starts == NULL || bins->version != room->things_version) {
        index_tiles(room, bins);
    }
    return open_bin(bins, layout_index(room, tile));
}

static void index_behaviors(const room_t *room, bins_t *bins)
{
    g_autoptr(GArray) filings = g_array_new(false, false, sizeof(filing_t));
    for (GList *link = room->floor.head; link != NULL; link = link->next) {
        entity_t *thing = link->data;
        if (object_is_placed(thing) && thing->def != NULL && thing->def->has_behavior) {
            filing_t filing = {thing->def->behavior, thing};
            g_array_append_val(filings, filing);
        }
    }
    fill_bins(bins, BEHAVIOR_LIMIT, filings);
    bins->version = room->floor_version;
}

entity_list_t layout_with_behavior(const room_t *room, Warren__Object__Behavior behavior)
{
    if (!room->has_behaviors) {
        return (entity_list_t){0};
    }
    bins_t *bins = &layout_of(room)->by_behavior;
    if (bins->starts == NULL || bins->version != room->floor_version) {
        index_behaviors(room, bins);
    }
    return open_bin(bins, behavior);
}

static void count_crowds(const room_t *room, uint32_t *crowds, const GQueue *beings)
{
    for (GList *link = beings->head; link != NULL; link = link->next) {
        const Warren__Spot *spot = entity_spot(link->data);
        if (spot != NULL && layout_is_tile(room, tile_of(spot))) {
            crowds[layout_index(room, tile_of(spot))]++;
        }
    }
}

static uint32_t *crowds_of(const room_t *room)
{
    layout_t *layout = layout_of(room);
    if (layout->crowds == NULL || layout->crowds_version != room->beings_version) {
        g_free(layout->crowds);
        layout->crowds = g_new0(uint32_t, layout_size(room));
        layout->crowds_version = room->beings_version;
        count_crowds(room, layout->crowds, &room->awake);
        count_crowds(room, layout->crowds, &room->lingering);
        count_crowds(room, layout->crowds, &room->creatures);
    }
    return layout->crowds;
}

uint32_t layout_crowd_at(const room_t *room, tile_t tile)
{
    return layout_is_tile(room, tile) ? crowds_of(room)[layout_index(room, tile)] : 0;
}

void layout_note_step(const room_t *room, tile_t from, tile_t to)
{
    uint32_t *crowds = crowds_of(room);
    if (layout_is_tile(room, from)) {
        crowds[layout_index(room, from)]--;
    }
    if (layout_is_tile(room, to)) {
        crowds[layout_index(room, to)]++;
    }
}

entity_list_t layout_beings_in(const room_t *room, area_t area, step_t *step)
{
    uint32_t crowd = 0;
    for (int32_t i = 0; i < area_size(area); i++) {
        crowd += layout_crowd_at(room, area_tile(area, i));
    }
    if (crowd == 0) {
        return (entity_list_t){0};
    }
    entity_list_t beings = entity_beings(room, step);
    entity_list_t inside = {.entities = beings.entities};
    for (size_t i = 0; i < beings.count; i++) {
        const Warren__Spot *spot = entity_spot(beings.entities[i]);
        if (spot != NULL && area_is_reached(area, tile_of(spot), REACH_ON)) {
            inside.entities[inside.count++] = beings.entities[i];
        }
    }
    return inside;
}
