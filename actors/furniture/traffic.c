#include "actors/furniture/traffic.h"

#include "actors/grid/layout.h"
#include "actors/objects/object.h"

/* The tile ahead of a berth, as it will be once what is leaving it has gone. */
typedef struct {
    int32_t height;
    bool is_closed; /* To anything at all. */
    bool takes_things;
    bool takes_riders;
} landing_t;

static bool is_moving(const load_t *load)
{
    return load->moves_things || load->moves_riders;
}

static tile_t tile_ahead(const berth_t *berth)
{
    return tile_toward(berth->tile, berth->load->heading);
}

static bool is_leaving(const loads_t *loads, const entity_t *thing)
{
    const load_t *load = g_hash_table_lookup(loads->holders, thing);
    return load != NULL && load->moves_things;
}

/* Another load clears no way if it comes head on, or if its own tail moves up. */
static bool is_crossed(const loads_t *loads, const berth_t *berth, const berth_t *ahead)
{
    const load_t *other = ahead->load;
    if (other == berth->load || !is_moving(other)) {
        return false;
    }
    uint32_t backwards = (other->heading + HALF_TURN) % HEADINGS;
    const berth_t *tail = loads_berth_at(loads, tile_toward(ahead->tile, backwards));
    return backwards == berth->load->heading || (tail != NULL && tail->load == other);
}

static bool is_taken(const loads_t *loads, const berth_t *berth)
{
    const berth_t *ahead = loads_berth_at(loads, tile_ahead(berth));
    bool is_rider_leaving = ahead != NULL && ahead->rider != NULL && ahead->load->moves_riders;
    return layout_crowd_at(loads->room, tile_ahead(berth)) > is_rider_leaving ||
           (ahead != NULL && is_crossed(loads, berth, ahead));
}

static void add_furniture(landing_t *landing, const entity_t *object)
{
    shape_t shape = object_shape(object);
    landing->takes_riders =
        landing->takes_riders && shape.surface != WARREN__OBJECT__SURFACE__BLOCKED;
    if (shape.top >= landing->height) {
        landing->height = shape.top;
        landing->takes_things = shape.supports;
    }
}

static landing_t survey(const loads_t *loads, const berth_t *berth)
{
    const room_t *room = loads->room;
    tile_t tile = tile_ahead(berth);
    landing_t landing = {.height = floor_height(room->ground, tile.x, tile.y),
                         .takes_things = true,
                         .takes_riders = true};
    const entity_t *roller =
        room_rules(room)->furniture->rollers_push_onto_any ? NULL : loads_roller_at(room, tile);
    landing.is_closed = landing.height == FLOOR_NO_TILE || is_taken(loads, berth) ||
                        (roller != NULL && object_shape(roller).top != berth->load->top);
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count; i++) {
        const entity_t *thing = things.entities[i];
        if (is_leaving(loads, thing)) {
            continue;
        }
        landing.is_closed =
            landing.is_closed || (roller != NULL && loads_is_on_roller(thing, roller));
        if (object_is_placed(thing)) {
            add_furniture(&landing, thing);
        }
    }
    return landing;
}

/* Returns whether it stopped any part of the load. Furniture never gets onto the entry tile. */
static bool check_load(const loads_t *loads, load_t *load)
{
    Warren__Spot entry = room_entry(loads->room);
    bool moves_things = load->moves_things;
    bool moves_riders = load->moves_riders;
    for (guint i = 0; i < load->berths->len && (moves_things || moves_riders); i++) {
        const berth_t *berth = load->berths->pdata[i];
        landing_t landing = survey(loads, berth);
        moves_things = moves_things && !landing.is_closed && landing.takes_things &&
                       landing.height <= load->top &&
                       !(load->has_furniture && tile_equals(tile_ahead(berth), tile_of(&entry)));
        moves_riders =
            moves_riders && (berth->rider == NULL || (!landing.is_closed && landing.takes_riders));
    }
    bool has_stopped = moves_things != load->moves_things || moves_riders != load->moves_riders;
    load->moves_things = moves_things;
    load->moves_riders = moves_riders;
    return has_stopped;
}

/* Those that head for its tiles. A wide load is one of them itself. */
static void add_followers(const loads_t *loads, const load_t *load, GPtrArray *doubtful)
{
    for (guint i = 0; i < load->berths->len; i++) {
        const berth_t *berth = load->berths->pdata[i];
        for (uint32_t heading = 0; heading < HEADINGS; heading++) {
            const berth_t *behind =
                loads_berth_at(loads, tile_toward(berth->tile, heading + HALF_TURN));
            if (behind != NULL && behind->load->heading == heading) {
                g_ptr_array_add(doubtful, behind->load);
            }
        }
    }
}

static void check_all(const loads_t *loads, GPtrArray *doubtful)
{
    while (doubtful->len > 0) {
        load_t *load = g_ptr_array_steal_index(doubtful, doubtful->len - 1);
        if (check_load(loads, load)) {
            add_followers(loads, load, doubtful);
        }
    }
}

/* `claims` has the load that each tile is promised to. */
static bool claim_tiles(const loads_t *loads, load_t *load, GHashTable *claims)
{
    for (guint i = 0; i < load->berths->len; i++) {
        const berth_t *berth = load->berths->pdata[i];
        if (!load->moves_things && berth->rider == NULL) {
            continue;
        }
        void *key = GSIZE_TO_POINTER(layout_index(loads->room, tile_ahead(berth)));
        const load_t *claimant = g_hash_table_lookup(claims, key);
        if (claimant != NULL && is_moving(claimant)) {
            return false;
        }
        g_hash_table_insert(claims, key, load);
    }
    return true;
}

bool traffic_settle(loads_t *loads)
{
    if (loads->list->len == 0) {
        return false;
    }
    g_autoptr(GPtrArray) doubtful = g_ptr_array_sized_new(loads->list->len);
    g_ptr_array_extend(doubtful, loads->list, NULL, NULL);
    check_all(loads, doubtful);

    g_autoptr(GHashTable) claims = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < loads->list->len; i++) {
        load_t *load = loads->list->pdata[i];
        if (is_moving(load) && !claim_tiles(loads, load, claims)) {
            load->moves_things = false;
            load->moves_riders = false;
            add_followers(loads, load, doubtful);
            check_all(loads, doubtful);
        }
    }
    for (guint i = 0; i < loads->list->len; i++) {
        if (is_moving(loads->list->pdata[i])) {
            return true;
        }
    }
    return false;
}

int32_t traffic_height_ahead(const loads_t *loads, const berth_t *berth)
{
    return survey(loads, berth).height;
}

int32_t traffic_rise(const loads_t *loads, const load_t *load)
{
    int32_t highest = 0;
    for (guint i = 0; i < load->berths->len; i++) {
        int32_t height = traffic_height_ahead(loads, load->berths->pdata[i]);
        highest = MAX(highest, height);
    }
    return highest - load->top;
}
