#include "cli/load/outlook.h"

#include <string.h>

typedef struct {
    sight_t sight;
    guint index;
} entry_t;

/* Both hold the same entries, so that finding, picking and removing cost the same in any crowd. */
typedef struct {
    GPtrArray *list;
    GHashTable *by_id;
} entries_t;

struct outlook {
    char *player;
    char *room;
    entries_t shelves[SHELF_COUNT];
};

static void entry_free(void *data)
{
    entry_t *entry = data;
    g_free(entry->sight.id);
    g_free(entry->sight.link);
    g_free(entry);
}

outlook_t *outlook_new(const char *player)
{
    outlook_t *outlook = g_new0(outlook_t, 1);
    outlook->player = g_strdup(player);
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        outlook->shelves[shelf].list = g_ptr_array_new_with_free_func(entry_free);
        outlook->shelves[shelf].by_id = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return outlook;
}

void outlook_free(outlook_t *outlook)
{
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_unref(outlook->shelves[shelf].by_id);
        g_ptr_array_unref(outlook->shelves[shelf].list);
    }
    g_free(outlook->player);
    g_free(outlook->room);
    g_free(outlook);
}

static void remove_entry(outlook_t *outlook, shelf_t shelf, const char *id)
{
    entries_t *entries = &outlook->shelves[shelf];
    entry_t *entry = g_hash_table_lookup(entries->by_id, id);
    if (entry != NULL) {
        entry_t *last = g_ptr_array_index(entries->list, entries->list->len - 1);
        last->index = entry->index;
        g_hash_table_remove(entries->by_id, id);
        g_ptr_array_remove_index_fast(entries->list, entry->index);
    }
}

static void add_entry(outlook_t *outlook, shelf_t shelf, const char *id, const char *link)
{
    remove_entry(outlook, shelf, id);
    entries_t *entries = &outlook->shelves[shelf];
    entry_t *entry = g_new(entry_t, 1);
    *entry = (entry_t){{g_strdup(id), g_strdup(link)}, entries->list->len};
    g_ptr_array_add(entries->list, entry);
    g_hash_table_insert(entries->by_id, entry->sight.id, entry);
}

static void note_player(outlook_t *outlook, const char *id)
{
    if (strcmp(id, outlook->player) != 0) {
        add_entry(outlook, SHELF_PLAYERS, id, NULL);
    }
}

static void note_thing(outlook_t *outlook, const Warren__Thing *thing)
{
    if (thing->kind == WARREN__KIND__PLAYER) {
        note_player(outlook, thing->id);
    } else if (thing->kind != WARREN__KIND__ITEM || thing->fixed) {
        return;
    } else if (thing->holder == NULL) {
        add_entry(outlook, SHELF_FLOOR, thing->id, NULL);
    } else if (strcmp(thing->holder, outlook->player) == 0) {
        add_entry(outlook, thing->has_capacity ? SHELF_BAGS : SHELF_HELD, thing->id, NULL);
    } else if (outlook_find(outlook, SHELF_BAGS, thing->holder) != NULL) {
        add_entry(outlook, SHELF_PACKED, thing->id, thing->holder);
    }
}

static void forget_item(outlook_t *outlook, const char *id)
{
    for (shelf_t shelf = SHELF_FLOOR; shelf <= SHELF_PACKED; shelf++) {
        remove_entry(outlook, shelf, id);
    }
}

static void apply_snapshot(outlook_t *outlook, const Warren__Snapshot *snapshot)
{
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_remove_all(outlook->shelves[shelf].by_id);
        g_ptr_array_set_size(outlook->shelves[shelf].list, 0);
    }
    const Warren__RoomView *room = snapshot->room;
    g_free(outlook->room);
    outlook->room = g_strdup(room->id);
    for (size_t i = 0; i < room->n_exits; i++) {
        add_entry(outlook, SHELF_EXITS, room->exits[i]->direction, room->exits[i]->to);
    }
    for (size_t i = 0; i < room->n_things; i++) {
        note_thing(outlook, room->things[i]);
    }
    for (size_t i = 0; i < snapshot->inventory->n_things; i++) {
        note_thing(outlook, snapshot->inventory->things[i]);
    }
}

static void apply_item_change(outlook_t *outlook, const Warren__ItemChange *change)
{
    for (size_t i = 0; i < change->n_updated; i++) {
        forget_item(outlook, change->updated[i]->id);
        note_thing(outlook, change->updated[i]);
    }
    for (size_t i = 0; i < change->n_removed; i++) {
        forget_item(outlook, change->removed[i]);
    }
}

void outlook_apply(outlook_t *outlook, const Warren__Event *event)
{
    switch (event->body_case) {
    case WARREN__EVENT__BODY_SNAPSHOT:
        apply_snapshot(outlook, event->snapshot);
        break;
    case WARREN__EVENT__BODY_ARRIVED:
        note_player(outlook, event->arrived->player);
        break;
    case WARREN__EVENT__BODY_LEFT:
        remove_entry(outlook, SHELF_PLAYERS, event->left->player);
        break;
    case WARREN__EVENT__BODY_ITEM:
        apply_item_change(outlook, event->item);
        break;
    default:
        break;
    }
}

const char *outlook_room(const outlook_t *outlook)
{
    return outlook->room;
}

uint32_t outlook_count(const outlook_t *outlook, shelf_t shelf)
{
    return outlook->shelves[shelf].list->len;
}

const sight_t *outlook_at(const outlook_t *outlook, shelf_t shelf, uint32_t index)
{
    return g_ptr_array_index(outlook->shelves[shelf].list, index);
}

const sight_t *outlook_find(const outlook_t *outlook, shelf_t shelf, const char *id)
{
    return g_hash_table_lookup(outlook->shelves[shelf].by_id, id);
}
