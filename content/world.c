#include "content/world.h"

#include "content/checks.h"
#include "content/defaults.h"
#include "content/doorways.h"
#include "content/gallery.h"
#include "content/lua/shelf.h"
#include "content/rectangles.h"
#include "content/room_numbers.h"
#include "content/texts.h"

#include <malloc.h>
#include <stdatomic.h>

struct world {
    atomic_size_t holders;
    arena_t *arena;
    Warren__WorldFile content;
    catalogs_t catalogs;
    shelf_t *scripts;
    gallery_t *gallery;
    GHashTable *scheduled; /* A room's id to a GPtrArray of spawn_site_t. */
    GHashTable *floors;    /* By the address of their text. */
    GHashTable *cheapest;  /* An item's id to a Warren__ShopDef. */
    GHashTable *displaced; /* See room_numbers.h. NULL in a world with problems. */
};

static void index_schedule(world_t *world, const spawn_site_t *site)
{
    for (size_t i = 0; i < site->def->n_schedule; i++) {
        char *room_id = site->def->schedule[i]->room;
        GPtrArray *sites = g_hash_table_lookup(world->scheduled, room_id);
        if (sites == NULL) {
            sites = g_ptr_array_new();
            g_hash_table_insert(world->scheduled, room_id, sites);
        }
        if (sites->len == 0 || sites->pdata[sites->len - 1] != site) {
            g_ptr_array_add(sites, (void *)site);
        }
    }
}

static void index_schedules(world_t *world)
{
    for (size_t i = 0; i < world->content.n_rooms; i++) {
        const Warren__RoomDef *room = world->content.rooms[i];
        for (size_t j = 0; j < room->n_spawns; j++) {
            index_schedule(world, world_spawn(world, room->spawns[j]->id));
        }
    }
}

static void index_shops(world_t *world)
{
    for (size_t i = 0; i < world->content.n_creatures; i++) {
        Warren__ShopDef *shop = world->content.creatures[i]->shop;
        for (size_t j = 0; shop != NULL && j < shop->n_sells; j++) {
            const Warren__ShopDef *rival = world_cheapest_shop(world, shop->sells[j]);
            if (rival == NULL || shop->sell_rate < rival->sell_rate) {
                g_hash_table_insert(world->cheapest, shop->sells[j], shop);
            }
        }
    }
}

static void report_bad_floor(const Warren__RoomDef *room, uint32_t bad_line, const GError *error,
                             problems_t *problems)
{
    place_t place = problems_origin(problems, room->floor);
    if (place.line > 0 && bad_line > 0) {
        place.line += bad_line - 1;
        problems_add(problems, place, "floor: %s", error->message);
    } else {
        problems_add_at(problems, &room->floor, "floor: %s", error->message);
    }
}

static void read_floor(world_t *world, Warren__RoomDef *room, problems_t *problems)
{
    if (room->floor == NULL || !problems_is_sound(problems, &room->floor)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    uint32_t bad_line = 0;
    floor_t *floor = floor_parse(room->floor, world->arena, &bad_line, &error);
    if (floor == NULL) {
        report_bad_floor(room, bad_line, error, problems);
        return;
    }
    g_hash_table_insert(world->floors, room->floor, floor);
    if (room->n_entry == 0) {
        int32_t first = floor_first_tile(floor);
        room->n_entry = AXIS_COUNT;
        room->entry = arena_alloc(world->arena, AXIS_COUNT * sizeof(*room->entry));
        room->entry[AXIS_X] = (uint32_t)(first % floor->width);
        room->entry[AXIS_Y] = (uint32_t)(first / floor->width);
    }
}

static void lay_out(world_t *world, const filler_t *filler, const checker_t *checker,
                    Warren__RoomDef *const *rooms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Warren__RoomDef *room = rooms[i];
        read_floor(world, room, filler->problems);
        const floor_t *floor = world_floor(world, room);
        if (floor == NULL &&
            (room->floor != NULL || !problems_is_sound(filler->problems, &room->floor))) {
            continue;
        }
        if (rectangles_check(filler, room, floor)) {
            rectangles_expand(filler, room, floor);
        }
        checks_run_on_layout(checker, room, floor);
    }
}

static void report_no_rooms(const char *path, problems_t *problems)
{
    place_t place = {problems_keep_path(problems, path),
                     g_file_test(path, G_FILE_TEST_IS_DIR) ? 0 : 1};
    problems_add(problems, place,
                 "the world has no rooms; list some under 'rooms' in a .yaml, .yml or .json file");
}

world_t *world_read(const char *path, problems_t *problems)
{
    world_t *world = g_new0(world_t, 1);
    atomic_init(&world->holders, 1);
    world->arena = arena_new();
    world->scheduled =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    world->cheapest = g_hash_table_new(g_str_hash, g_str_equal);
    world->floors = g_hash_table_new(NULL, NULL);
    warren__world_file__init(&world->content);

    g_autoptr(sources_t) sources = sources_read(path, world->arena, &world->content, problems);
    if (world->content.n_rooms == 0 && problems_count(problems) == 0) {
        report_no_rooms(path, problems);
    }
    texts_check(&world->content.base, problems);
    catalogs_fill(&world->catalogs, &world->content, world->arena, problems);

    const filler_t filler = {&world->content, &world->catalogs, world->arena, problems};
    defaults_fill_before_checks(&filler);
    g_autoptr(GHashTable) yields = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const Warren__WorldFile *content = &world->content;
    const checker_t checker = {content, &world->catalogs, sources, problems, yields};
    checks_run(&checker);
    world->scripts = shelf_read(path, &world->content, world->arena, problems);
    world->gallery = gallery_read(path, &world->content, world->arena, problems);
    lay_out(world, &filler, &checker, content->rooms, content->n_rooms);
    lay_out(world, &filler, &checker, content->room_templates, content->n_room_templates);
    if (problems_count(problems) == 0) {
        defaults_fill_after_checks(&filler);
        index_schedules(world);
        index_shops(world);
        world->displaced = room_numbers_settle(content);
    }
    return world;
}

world_t *world_load(const char *path, GError **error)
{
    problems_t *problems = problems_new();
    g_autoptr(world_t) world = world_read(path, problems);
    bool is_sound = problems_none(problems, error);
    problems_free(problems);
    malloc_trim(0); /* Reading takes more memory than the world keeps, and leaves it in holes. */
    return is_sound ? g_steal_pointer(&world) : NULL;
}

world_t *world_hold(const world_t *world)
{
    world_t *held = (world_t *)world;
    atomic_fetch_add(&held->holders, 1);
    return held;
}

void world_free(world_t *world)
{
    if (world != NULL && atomic_fetch_sub(&world->holders, 1) == 1) {
        g_hash_table_unref(world->scheduled);
        g_hash_table_unref(world->floors);
        g_hash_table_unref(world->cheapest);
        g_clear_pointer(&world->displaced, g_hash_table_unref);
        shelf_free(world->scripts);
        gallery_free(world->gallery);
        catalogs_clear(&world->catalogs);
        arena_free(world->arena);
        g_free(world);
    }
}

const Warren__WorldFile *world_content(const world_t *world)
{
    return &world->content;
}

const Warren__ZoneDef *world_zone(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.zones, id);
}

const Warren__RoomDef *world_room(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.rooms, id);
}

uint32_t world_room_number(const world_t *world, const char *id)
{
    return room_numbers_find(world->displaced, id);
}

const Warren__ItemDef *world_item(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.items, id);
}

const Warren__CreatureDef *world_creature(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.creatures, id);
}

const Warren__ModifierDef *world_modifier(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.modifiers, id);
}

const Warren__StatusDef *world_status(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.statuses, id);
}

const Warren__LootTableDef *world_loot_table(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.loot_tables, id);
}

const Warren__EncounterTableDef *world_encounter_table(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.encounter_tables, id);
}

const Warren__Rules *world_rules(const world_t *world)
{
    return world->content.rules;
}

const Warren__ItemDef *world_currency(const world_t *world)
{
    return world_item(world, world_rules(world)->loot->currency);
}

const Warren__ShopDef *world_cheapest_shop(const world_t *world, const char *item_id)
{
    return g_hash_table_lookup(world->cheapest, item_id);
}

const spawn_site_t *world_spawn(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.spawns, id);
}

const spawn_site_t *const *world_scheduled_in(const world_t *world, const char *room_id,
                                              size_t *count)
{
    const GPtrArray *sites = g_hash_table_lookup(world->scheduled, room_id);
    *count = sites != NULL ? sites->len : 0;
    return sites != NULL ? (const spawn_site_t *const *)sites->pdata : NULL;
}

const Warren__ExitDef *world_other_side(const world_t *world, const Warren__RoomDef *room,
                                        const Warren__ExitDef *exit)
{
    return doorway_other_side(world->catalogs.rooms, room, exit);
}

const Warren__DialogueDef *world_dialogue(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.dialogues, id);
}

const Warren__RoomDef *world_room_template(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.room_templates, id);
}

const floor_t *world_floor(const world_t *world, const Warren__RoomDef *room)
{
    return room != NULL ? g_hash_table_lookup(world->floors, room->floor) : NULL;
}

const placement_site_t *world_placement(const world_t *world, const char *id)
{
    return catalog_find(world->catalogs.placements, id);
}

const script_file_t *world_script(const world_t *world, const char *name)
{
    return shelf_find(world->scripts, name);
}

const script_file_t *const *world_scripts(const world_t *world, size_t *count)
{
    return shelf_list(world->scripts, count);
}

const catalogs_t *world_catalogs(const world_t *world)
{
    return &world->catalogs;
}

const gallery_t *world_gallery(const world_t *world)
{
    return world->gallery;
}
