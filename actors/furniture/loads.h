/* What the rollers of a room have on them, for one cycle. Nothing here changes the room.
 *
 * A load is what is on one roller. A thing that covers several tiles brings in what is on those
 * too, so a stack is never torn apart. Its things move all together or not at all, and so do its
 * riders. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/entity.h"

typedef struct load load_t;

/* One tile of a load. */
typedef struct {
    tile_t tile;
    load_t *load;
    entity_t *roller; /* The highest on the tile, or NULL. */
    entity_t *rider;  /* Or NULL. */
} berth_t;

struct load {
    uint32_t heading;
    int32_t top; /* Of its roller. */
    GPtrArray *berths;
    GPtrArray *things;
    bool has_furniture;
    bool moves_things; /* These two start out true for what it has, and only ever turn false. */
    bool moves_riders;
};

typedef struct {
    const room_t *room;
    GPtrArray *list;     /* In the order of their rollers. */
    GHashTable *berths;  /* By the tile's index. */
    GHashTable *holders; /* The load of each thing. */
} loads_t;

/* The room must have a floor. */
loads_t *loads_find(const room_t *room, entity_list_t rollers);
void loads_free(loads_t *loads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(loads_t, loads_free)

/* Each is NULL if there is none. Any tile may be asked about. */
berth_t *loads_berth_at(const loads_t *loads, tile_t tile);
entity_t *loads_roller_at(const room_t *room, tile_t tile);

/* Whether a thing on the tile of a roller is on top of it, rather than beneath. */
bool loads_is_on_roller(const entity_t *thing, const entity_t *roller);
