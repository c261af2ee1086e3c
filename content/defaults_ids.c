/* Rooms remember their loot and spawn groups by id. So a default id says what the group makes
 * rather than where it is in a list, and outlasts edits to the other groups. */
#include "content/defaults.h"

#include "content/world.h"

#include <string.h>

enum {
    SUFFIX_BYTES_MAX = 11, /* A dot and a 32-bit number. */
    STEM_BYTES_MAX = CONTENT_ID_BYTES_MAX - SUFFIX_BYTES_MAX,
    DIGEST_BYTES = 8,
};

/* Makes ids that `taken` lacks. */
typedef struct {
    arena_t *arena;
    const catalog_t *taken;
    GHashTable *repeats;       /* A stem to the last suffix that it was given. */
    const catalog_t *reserved; /* More that are taken, or NULL. */
} namer_t;

/* `place.what`, or `what` alone. If that is too long, a digest stands for the end of it. */
static char *make_stem(arena_t *arena, const char *place, char *what)
{
    char *whole = place != NULL ? arena_printf(arena, "%s.%s", place, what) : what;
    if (strlen(whole) <= STEM_BYTES_MAX) {
        return whole;
    }
    const char *end = NULL;
    g_utf8_validate_len(whole, STEM_BYTES_MAX - DIGEST_BYTES, &end);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    return arena_printf(arena, "%.*s%.*s", (int)(end - whole), whole, DIGEST_BYTES, digest);
}

static char *make_id(const namer_t *namer, const char *place, char *what)
{
    char *stem = make_stem(namer->arena, place, what);
    char *id = stem;
    while (catalog_find(namer->taken, id) != NULL ||
           (namer->reserved != NULL && catalog_find(namer->reserved, id) != NULL)) {
        guint suffix = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(namer->repeats, stem)), 1) + 1;
        g_hash_table_insert(namer->repeats, stem, GUINT_TO_POINTER(suffix));
        id = arena_printf(namer->arena, "%s.%u", stem, suffix);
    }
    return id;
}

static void name_loot(const filler_t *filler, const Warren__RoomDef *room)
{
    g_autoptr(catalog_t) taken = catalog_new("loot entry");
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    const namer_t namer = {filler->arena, taken, repeats, NULL};
    for (size_t i = 0; i < room->n_loot; i++) {
        catalog_add(taken, &room->loot[i]->id, room->loot[i], filler->problems);
    }
    for (size_t i = 0; i < room->n_loot; i++) {
        Warren__LootDef *loot = room->loot[i];
        if (loot->id == NULL) {
            loot->id = make_id(&namer, loot->inside, loot->item != NULL ? loot->item : loot->table);
            catalog_add(taken, &loot->id, loot, filler->problems);
        }
    }
}

static void name_spawns(const filler_t *filler, const namer_t *namer, const Warren__RoomDef *room)
{
    for (size_t i = 0; i < room->n_spawns; i++) {
        Warren__SpawnDef *spawn = room->spawns[i];
        if (spawn->id == NULL) {
            spawn->id = make_id(namer, room->id, spawn->creature);
            catalogs_add_spawn(filler->catalogs, room, spawn, filler->arena, filler->problems);
        }
    }
}

/* One of a rectangle is named for its tile, so that the rectangle can grow. */
static char *placement_stem(arena_t *arena, const Warren__PlacementDef *placement)
{
    if (placement->n_to == 0) {
        return placement->template_;
    }
    return arena_printf(arena, "%s.%u.%u", placement->template_, placement->at[0],
                        placement->at[1]);
}

static void name_placement(const namer_t *namer, const Warren__RoomDef *room,
                           Warren__PlacementDef *placement)
{
    placement->id = make_id(namer, room->id, placement_stem(namer->arena, placement));
    placement->n_to = 0;
}

static void name_placements(const filler_t *filler, const namer_t *namer,
                            const Warren__RoomDef *room)
{
    for (size_t i = 0; i < room->n_objects; i++) {
        Warren__PlacementDef *placement = room->objects[i];
        if (placement->id == NULL) {
            name_placement(namer, room, placement);
            catalogs_add_placement(filler->catalogs, room, placement, filler->arena,
                                   filler->problems);
        }
    }
}

/* None gets the id of an object of the world, which effects and pairs would take it for. */
static void name_template_placements(const filler_t *filler, const Warren__RoomDef *room)
{
    g_autoptr(catalog_t) taken = catalog_new("placed object");
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    const namer_t namer = {filler->arena, taken, repeats, filler->catalogs->placements};
    for (size_t i = 0; i < room->n_objects; i++) {
        catalog_add(taken, &room->objects[i]->id, room->objects[i], filler->problems);
    }
    for (size_t i = 0; i < room->n_objects; i++) {
        Warren__PlacementDef *placement = room->objects[i];
        if (placement->id == NULL) {
            name_placement(&namer, room, placement);
            catalog_add(taken, &placement->id, placement, filler->problems);
        }
    }
}

void defaults_name_groups(const filler_t *filler)
{
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    const namer_t spawn_namer = {filler->arena, filler->catalogs->spawns, repeats, NULL};
    g_autoptr(GHashTable) placement_repeats = g_hash_table_new(g_str_hash, g_str_equal);
    const namer_t placement_namer = {filler->arena, filler->catalogs->placements, placement_repeats,
                                     NULL};
    for (size_t i = 0; i < filler->content->n_rooms; i++) {
        const Warren__RoomDef *room = filler->content->rooms[i];
        name_placements(filler, &placement_namer, room);
        name_spawns(filler, &spawn_namer, room);
        if (room->n_loot > 0) {
            name_loot(filler, room);
        }
    }
    for (size_t i = 0; i < filler->content->n_room_templates; i++) {
        name_template_placements(filler, filler->content->room_templates[i]);
    }
}
