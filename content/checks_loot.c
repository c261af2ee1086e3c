#include "content/checks.h"

#include "content/world.h"

/* What one loot entry lays down. */
typedef struct {
    const Warren__LootDef *loot;
    const Warren__ItemDef *item; /* NULL for a table, or if it is unknown. */
    uint64_t things;
    uint64_t things_inside;
    size_t containers_around;
} placed_t;

static void check_source(const checker_t *checker, const Warren__LootDef *loot)
{
    problems_t *problems = checker->problems;
    if (loot->item != NULL && loot->table != NULL) {
        problems_add_at(problems, loot, "loot takes an 'item' or a 'table', not both");
    } else if (loot->item == NULL && loot->table == NULL &&
               problems_is_sound(problems, &loot->item) &&
               problems_is_sound(problems, &loot->table)) {
        problems_add_at(problems, loot, "loot needs an 'item' or a 'table'");
    } else if (loot->table != NULL && (loot->quantity == 0 || loot->quantity > ROOM_ITEMS_MAX)) {
        problems_add_at(problems, &loot->quantity, "quantity: must be from 1 to %d for a table",
                        ROOM_ITEMS_MAX);
    }
}

static uint64_t count_things(const checker_t *checker, const placed_t *placed)
{
    const uint32_t *quantity = &placed->loot->quantity;
    if (placed->item == NULL || !problems_is_sound(checker->problems, &placed->item->stackable)) {
        return 1;
    }
    uint32_t most = placed->item->stackable ? STACK_QUANTITY_MAX : ROOM_ITEMS_MAX;
    if (*quantity == 0 || *quantity > most) {
        problems_add_at(checker->problems, quantity, "quantity: must be from 1 to %u for %s", most,
                        placed->item->stackable ? "a stack" : "an item that is not stackable");
        return 1;
    }
    return placed->item->stackable ? 1 : *quantity;
}

/* A table counts in full against the room, but as one thing against a container. */
static uint64_t count_at_most(const checker_t *checker, const placed_t *placed)
{
    const Warren__LootDef *loot = placed->loot;
    const Warren__LootTableDef *table = catalog_find(checker->catalogs->loot_tables, loot->table);
    if (table == NULL || !problems_is_sound(checker->problems, &loot->quantity)) {
        return placed->things;
    }
    return (uint64_t)loot->quantity * checks_count_yield(checker, table);
}

static void put_inside(const checker_t *checker, placed_t *placed, placed_t *holder)
{
    char *const *inside = &placed->loot->inside;
    const Warren__ItemDef *container = holder->item;
    if (container == NULL || !problems_is_sound(checker->problems, &container->capacity)) {
        return;
    }
    bool had_room = holder->things_inside <= container->capacity;
    holder->things_inside += placed->things;
    placed->containers_around = holder->containers_around + 1;
    if (!container->has_capacity) {
        problems_add_at(checker->problems, inside,
                        "inside: '%s' is not a container, as item '%s' has no capacity", *inside,
                        container->id);
    } else if (holder->things > 1) {
        problems_add_at(checker->problems, inside,
                        "inside: '%s' must be one container, but its quantity is %u", *inside,
                        holder->loot->quantity);
    } else if (had_room && holder->things_inside > container->capacity) {
        problems_add_at(checker->problems, inside, "inside: '%s' is full, with a capacity of %u",
                        *inside, container->capacity);
    } else if (placed->containers_around == CONTAINER_DEPTH_MAX + 1) {
        problems_add_at(checker->problems, inside, "inside: containers nest at most %d deep",
                        CONTAINER_DEPTH_MAX);
    }
}

static void check_inside(const checker_t *checker, catalog_t *entries, placed_t *placed)
{
    char *const *inside = &placed->loot->inside;
    placed_t *holder = catalog_find(entries, *inside);
    if (holder == NULL) {
        catalog_report_unknown(entries, inside, checker->problems);
    } else if (holder >= placed) {
        problems_add_at(checker->problems, inside,
                        "inside: '%s' must come earlier in the room's loot", *inside);
    } else if (holder->loot->table != NULL) {
        problems_add_at(checker->problems, inside,
                        "inside: '%s' must be one container, but it rolls a table", *inside);
    } else {
        put_inside(checker, placed, holder);
    }
}

void checks_run_on_loot(const checker_t *checker, const Warren__RoomDef *room)
{
    g_autofree placed_t *all = g_new0(placed_t, room->n_loot);
    g_autoptr(catalog_t) entries = catalog_new("loot entry");
    for (size_t i = 0; i < room->n_loot; i++) {
        catalog_add(entries, &room->loot[i]->id, &all[i], checker->problems);
    }
    uint64_t things = 0;
    for (size_t i = 0; i < room->n_loot; i++) {
        placed_t *placed = &all[i];
        placed->loot = room->loot[i];
        placed->item = catalog_find(checker->catalogs->items, placed->loot->item);
        check_source(checker, placed->loot);
        placed->things = count_things(checker, placed);
        things += count_at_most(checker, placed);
        if (placed->loot->inside != NULL) {
            check_inside(checker, entries, placed);
        }
    }
    if (things > ROOM_ITEMS_MAX) {
        problems_add_at(checker->problems, &room->loot,
                        "loot: makes %" G_GUINT64_FORMAT " things, and a room holds at most %d",
                        things, ROOM_ITEMS_MAX);
    }
}
