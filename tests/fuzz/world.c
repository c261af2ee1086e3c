/* The world loader. An input is one to three files, with form feeds between them. */
#include "content/world.h"

#include "messages/mapping.h"
#include "tests/fuzz/island.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/target.h"
#include "tests/support/isle.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

static const char *const files[] = {"world/a.yaml", "world/b.json", "world/more/c.yml", NULL};
static const char *const whole_file_phrases[] = {"no rooms", "UTF-16", NULL};

static void check_room(const world_t *world, const Warren__RoomDef *room)
{
    cr_assert(world_room(world, room->id) == room, "two rooms are called %s", room->id);
    cr_assert(room->name != NULL && world_zone(world, room->zone) != NULL);
    cr_assert(room->reset_every_millis >= RESET_EVERY_MIN_MS);
    for (size_t i = 0; i < room->n_exits; i++) {
        cr_assert(room->exits[i]->to == NULL || world_room(world, room->exits[i]->to) != NULL);
    }
    for (size_t i = 0; i < room->n_loot; i++) {
        const Warren__LootDef *loot = room->loot[i];
        cr_assert(loot->id != NULL && (world_item(world, loot->item) != NULL) !=
                                          (world_loot_table(world, loot->table) != NULL));
        cr_assert(loot->quantity > 0 && loot->quantity <= STACK_QUANTITY_MAX);
    }
}

static void check_promises(const world_t *world)
{
    const Warren__WorldFile *content = world_content(world);
    g_autoptr(json_t) json = mapping_to_json(&content->base);
    assert_json_harmless(json);
    cr_assert(content->world->name != NULL && world_room(world, content->world->start) != NULL);
    for (size_t i = 0; i < content->n_items; i++) {
        const Warren__ItemDef *item = content->items[i];
        cr_assert(item->name != NULL && world_item(world, item->id) == item);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        check_room(world, content->rooms[i]);
    }
}

static void check_it_loads_again(const world_t *world)
{
    g_autofree char *yaml = mapping_to_yaml(&world_content(world)->base);
    g_autoptr(GError) error = NULL;
    g_autoptr(world_t) again = world_load(target_write("again.yaml", yaml, strlen(yaml)), &error);
    cr_assert_not_null(again, "%s\n%s", error->message, yaml);
    assert_same_message(&world_content(world)->base, &world_content(again)->base);
}

static void run(const uint8_t *input, size_t size)
{
    if (target_write_sections(files, input, size) > 0) {
        g_autoptr(problems_t) problems = problems_new();
        g_autoptr(world_t) world = world_read(target_path("world"), problems);
        assert_problems_located(problems, target_path("world"), whole_file_phrases);
        if (problems_count(problems) == 0) {
            check_promises(world);
            check_it_loads_again(world);
        }
    }
    target_clear_files();
}

static void add_seeds(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, g_bytes_new_static(ISLE, strlen(ISLE)));
    char *island = island_text();
    g_ptr_array_add(seeds, g_bytes_new_take(island, strlen(island)));
    char *mill = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents("tests/content/mill.yaml", &mill, &size, NULL));
    g_ptr_array_add(seeds, g_bytes_new_take(mill, size));
}

const target_t world_target = {.name = "world", .run = run, .add_seeds = add_seeds};
