/* Turns a CircleMUD world into the contents of a Warren world's files. */
#pragma once

#include "content/circle/model.h"
#include "content/circle/omissions.h"
#include "messages/content.pb-c.h"

typedef struct {
    const circle_world_t *source;
    arena_t *arena;
    problems_t *warnings;
    Warren__WorldFile *heading;    /* The `world` key, and whatever lies in no zone's range. */
    Warren__WorldFile *zone_files; /* One for each of the source's zones, in their order. */
    GHashTable *rooms;             /* Number to Warren__RoomDef. */
    GHashTable *items;             /* Number to Warren__ItemDef. */
    size_t last_zone;              /* Where the last search by number ended. */
    size_t omitted[OMISSION_KINDS];
} conversion_t;

/* Borrows `source`, which has at least one room. */
conversion_t *conversion_new(const circle_world_t *source, problems_t *warnings);
void conversion_free(conversion_t *conversion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(conversion_t, conversion_free)

/* The last step of conversion_new: turns the zones' resets into loot. */
void conversion_run_resets(conversion_t *conversion);
