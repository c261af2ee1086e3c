/* What outlook.c, which answers questions, shares with outlook_events.c, which takes in events. */
#pragma once

#include "cli/load/outlook.h"
#include "cli/load/trip.h"

/* Both hold the same entries, so that finding, picking and removing cost the same in any crowd. */
typedef struct {
    GPtrArray *list;
    GHashTable *by_id;
} entries_t;

struct outlook {
    char *player;
    char *room;
    char *target;
    Warren__Vitals__Stance stance;
    bool has_fallen;
    bool has_died;
    bool is_in_a_team;
    plot_t *plot;
    trip_t trip;
    entries_t shelves[SHELF_COUNT];
};

/* It replaces what the shelf had under that id. `link` may be NULL. */
sight_t *outlook_shelve(outlook_t *outlook, shelf_t shelf, const char *id, const char *link);
void outlook_unshelve(outlook_t *outlook, shelf_t shelf, const char *id);
void outlook_clear_shelves(outlook_t *outlook);
