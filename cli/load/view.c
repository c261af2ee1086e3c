#include "cli/load/view.h"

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

struct view {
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

view_t *view_new(const char *player)
{
    view_t *view = g_new0(view_t, 1);
    view->player = g_strdup(player);
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        view->shelves[shelf].list = g_ptr_array_new_with_free_func(entry_free);
        view->shelves[shelf].by_id = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return view;
}

void view_free(view_t *view)
{
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_unref(view->shelves[shelf].by_id);
        g_ptr_array_unref(view->shelves[shelf].list);
    }
    g_free(view->player);
    g_free(view->room);
    g_free(view);
}

static void remove_entry(view_t *view, shelf_t shelf, const char *id)
{
    entries_t *entries = &view->shelves[shelf];
    entry_t *entry = g_hash_table_lookup(entries->by_id, id);
    if (entry != NULL) {
        entry_t *last = g_ptr_array_index(entries->list, entries->list->len - 1);
        last->index = entry->index;
        g_hash_table_remove(entries->by_id, id);
        g_ptr_array_remove_index_fast(entries->list, entry->index);
    }
}

static void add_entry(view_t *view, shelf_t shelf, const char *id, const char *link)
{
    remove_entry(view, shelf, id);
    entries_t *entries = &view->shelves[shelf];
    entry_t *entry = g_new(entry_t, 1);
    *entry = (entry_t){{g_strdup(id), g_strdup(link)}, entries->list->len};
    g_ptr_array_add(entries->list, entry);
    g_hash_table_insert(entries->by_id, entry->sight.id, entry);
}

static void note_player(view_t *view, const char *id)
{
    if (strcmp(id, view->player) != 0) {
        add_entry(view, SHELF_PLAYERS, id, NULL);
    }
}

static void note_thing(view_t *view, const Warren__Thing *thing)
{
    if (thing->kind == WARREN__KIND__PLAYER) {
        note_player(view, thing->id);
    } else if (thing->kind != WARREN__KIND__ITEM || thing->fixed) {
        return;
    } else if (thing->holder == NULL) {
        add_entry(view, SHELF_FLOOR, thing->id, NULL);
    } else if (strcmp(thing->holder, view->player) == 0) {
        add_entry(view, thing->has_capacity ? SHELF_BAGS : SHELF_HELD, thing->id, NULL);
    } else if (view_find(view, SHELF_BAGS, thing->holder) != NULL) {
        add_entry(view, SHELF_PACKED, thing->id, thing->holder);
    }
}

static void forget_item(view_t *view, const char *id)
{
    for (shelf_t shelf = SHELF_FLOOR; shelf <= SHELF_PACKED; shelf++) {
        remove_entry(view, shelf, id);
    }
}

static void apply_snapshot(view_t *view, const Warren__Snapshot *snapshot)
{
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_remove_all(view->shelves[shelf].by_id);
        g_ptr_array_set_size(view->shelves[shelf].list, 0);
    }
    const Warren__RoomView *room = snapshot->room;
    g_free(view->room);
    view->room = g_strdup(room->id);
    for (size_t i = 0; i < room->n_exits; i++) {
        add_entry(view, SHELF_EXITS, room->exits[i]->direction, room->exits[i]->to);
    }
    for (size_t i = 0; i < room->n_things; i++) {
        note_thing(view, room->things[i]);
    }
    for (size_t i = 0; i < snapshot->inventory->n_things; i++) {
        note_thing(view, snapshot->inventory->things[i]);
    }
}

static void apply_item_change(view_t *view, const Warren__ItemChange *change)
{
    for (size_t i = 0; i < change->n_updated; i++) {
        forget_item(view, change->updated[i]->id);
        note_thing(view, change->updated[i]);
    }
    for (size_t i = 0; i < change->n_removed; i++) {
        forget_item(view, change->removed[i]);
    }
}

void view_apply(view_t *view, const Warren__Event *event)
{
    switch (event->body_case) {
    case WARREN__EVENT__BODY_SNAPSHOT:
        apply_snapshot(view, event->snapshot);
        break;
    case WARREN__EVENT__BODY_ARRIVED:
        note_player(view, event->arrived->player);
        break;
    case WARREN__EVENT__BODY_LEFT:
        remove_entry(view, SHELF_PLAYERS, event->left->player);
        break;
    case WARREN__EVENT__BODY_ITEM:
        apply_item_change(view, event->item);
        break;
    default:
        break;
    }
}

const char *view_room(const view_t *view)
{
    return view->room;
}

uint32_t view_count(const view_t *view, shelf_t shelf)
{
    return view->shelves[shelf].list->len;
}

const sight_t *view_at(const view_t *view, shelf_t shelf, uint32_t index)
{
    return g_ptr_array_index(view->shelves[shelf].list, index);
}

const sight_t *view_find(const view_t *view, shelf_t shelf, const char *id)
{
    return g_hash_table_lookup(view->shelves[shelf].by_id, id);
}
