#include "actors/furniture/loads.h"

#include "actors/furniture/basics.h"
#include "actors/grid/layout.h"
#include "actors/grid/walk.h"

static bool is_roller(const entity_t *thing)
{
    return object_is_a_placed(thing, WARREN__OBJECT__BEHAVIOR__ROLLER);
}

entity_t *loads_roller_at(const room_t *room, tile_t tile)
{
    entity_list_t things = layout_things_at(room, tile);
    for (size_t level = things.count; level > 0; level--) {
        if (is_roller(things.entities[level - 1])) {
            return things.entities[level - 1];
        }
    }
    return NULL;
}

bool loads_is_on_roller(const entity_t *thing, const entity_t *roller)
{
    return !is_roller(thing) &&
           (!object_is_placed(thing) || entity_spot(thing)->z >= object_shape(roller).top);
}

static void *key_of(const room_t *room, tile_t tile)
{
    return GSIZE_TO_POINTER(layout_index(room, tile));
}

berth_t *loads_berth_at(const loads_t *loads, tile_t tile)
{
    return layout_is_tile(loads->room, tile)
               ? g_hash_table_lookup(loads->berths, key_of(loads->room, tile))
               : NULL;
}

static void free_load(void *data)
{
    load_t *load = data;
    g_ptr_array_unref(load->berths);
    g_ptr_array_unref(load->things);
    g_free(load);
}

/* A thing that is partly off the floor, or partly in a load at another level, pins its own. */
static void add_berth(loads_t *loads, load_t *load, tile_t tile)
{
    const berth_t *known = loads_berth_at(loads, tile);
    if (known != NULL || !layout_is_tile(loads->room, tile)) {
        load->moves_things = load->moves_things && known != NULL && known->load == load;
        return;
    }
    berth_t *berth = g_new(berth_t, 1);
    *berth = (berth_t){.tile = tile, .load = load, .roller = loads_roller_at(loads->room, tile)};
    g_ptr_array_add(load->berths, berth);
    g_hash_table_insert(loads->berths, key_of(loads->room, tile), berth);
}

static void add_thing(loads_t *loads, load_t *load, entity_t *thing)
{
    g_ptr_array_add(load->things, thing);
    g_hash_table_insert(loads->holders, thing, load);
    load->has_furniture = load->has_furniture || object_is_placed(thing);
    area_t footprint = object_footprint(thing);
    for (int32_t i = 0; i < area_size(footprint); i++) {
        add_berth(loads, load, area_tile(footprint, i));
    }
}

/* What is under an overhang is left there, even if it is on a lower roller. */
static bool is_aboard(const berth_t *berth, const entity_t *thing)
{
    bool is_high_enough = entity_spot(thing)->z >= berth->load->top;
    if (berth->roller == NULL) {
        return is_high_enough;
    }
    return loads_is_on_roller(thing, berth->roller) && (is_high_enough || !object_is_placed(thing));
}

static void add_things_of(loads_t *loads, const berth_t *berth)
{
    load_t *load = berth->load;
    entity_list_t things = layout_things_at(loads->room, berth->tile);
    for (size_t i = 0; i < things.count; i++) {
        entity_t *thing = things.entities[i];
        if (is_aboard(berth, thing) && !g_hash_table_contains(loads->holders, thing)) {
            add_thing(loads, load, thing);
        }
    }
}

static bool is_laden(const room_t *room, tile_t tile)
{
    return layout_things_at(room, tile).count > 1 || layout_crowd_at(room, tile) > 0;
}

static void add_load(loads_t *loads, const entity_t *roller, tile_t tile)
{
    load_t *load = g_new(load_t, 1);
    *load = (load_t){.heading = entity_spot(roller)->heading % HEADINGS,
                     .top = object_shape(roller).top,
                     .berths = g_ptr_array_new_with_free_func(g_free),
                     .things = g_ptr_array_new(),
                     .moves_things = true};
    g_ptr_array_add(loads->list, load);
    add_berth(loads, load, tile);
    for (guint i = 0; i < load->berths->len; i++) {
        add_things_of(loads, load->berths->pdata[i]);
    }
    load->moves_things = load->moves_things && load->things->len > 0;
}

static void add_riders(const loads_t *loads, const GQueue *players)
{
    for (GList *link = players->head; link != NULL; link = link->next) {
        entity_t *player = link->data;
        const Warren__Spot *spot = entity_spot(player);
        berth_t *berth = spot != NULL ? loads_berth_at(loads, tile_of(spot)) : NULL;
        if (berth != NULL && berth->rider == NULL && spot->z >= berth->load->top &&
            !walk_is_under_way(player)) {
            berth->rider = player;
            berth->load->moves_riders = true;
        }
    }
}

loads_t *loads_find(const room_t *room, entity_list_t rollers)
{
    loads_t *loads = g_new(loads_t, 1);
    *loads = (loads_t){.room = room,
                       .list = g_ptr_array_new_with_free_func(free_load),
                       .berths = g_hash_table_new(NULL, NULL),
                       .holders = g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i < rollers.count; i++) {
        const entity_t *roller = rollers.entities[i];
        area_t footprint = entity_spot(roller) != NULL ? object_footprint(roller) : (area_t){0};
        for (int32_t part = 0; part < area_size(footprint); part++) {
            tile_t tile = area_tile(footprint, part);
            if (is_laden(room, tile) && loads_roller_at(room, tile) == roller &&
                loads_berth_at(loads, tile) == NULL) {
                add_load(loads, roller, tile);
            }
        }
    }
    add_riders(loads, &room->awake);
    add_riders(loads, &room->lingering);
    return loads;
}

void loads_free(loads_t *loads)
{
    g_ptr_array_unref(loads->list);
    g_hash_table_unref(loads->berths);
    g_hash_table_unref(loads->holders);
    g_free(loads);
}
