#include "gateway/render/view.h"

#include "gateway/render/fighter.h"
#include "gateway/render/game.h"
#include "gateway/render/grid.h"
#include "gateway/render/text.h"

#include <stdbool.h>

enum {
    INDENT_COLUMNS = 2,
};

/* One line of a listing: things that look alike, or one container and what it holds. */
typedef struct entry entry_t;
struct entry {
    const Warren__Thing *thing;
    uint64_t count;
    places_t places;
    size_t depth;
    entry_t *holder;
    entry_t *first_held;
    entry_t *last_held;
    entry_t *next;
};

/* The floor does not show durability. */
static uint32_t listed_wear(const Warren__Thing *thing)
{
    return thing->holder != NULL ? thing->durability : 0;
}

static gint compare_looks(gconstpointer left, gconstpointer right)
{
    const entry_t *a = left;
    const entry_t *b = right;
    if (a->holder != b->holder) {
        return a->holder < b->holder ? -1 : 1;
    }
    if (listed_wear(a->thing) != listed_wear(b->thing)) {
        return listed_wear(a->thing) < listed_wear(b->thing) ? -1 : 1;
    }
    if (a->thing->equipped != b->thing->equipped) {
        return a->thing->equipped ? -1 : 1;
    }
    int order = g_strcmp0(a->thing->name, b->thing->name);
    if (order == 0) {
        order = g_strcmp0(render_state_of(a->thing), render_state_of(b->thing));
    }
    return order != 0 ? order : g_strcmp0(a->thing->on_floor, b->thing->on_floor);
}

static void add_to_holder(entry_t *entry)
{
    entry_t *holder = entry->holder;
    if (holder->last_held == NULL) {
        holder->first_held = entry;
    } else {
        holder->last_held->next = entry;
    }
    holder->last_held = entry;
}

/* The items as a tree, whose root is the first entry. The caller frees the array. */
static entry_t *arrange(Warren__Thing *const *things, size_t count)
{
    /* By id. A holder's entry is NULL until it has been listed. */
    g_autoptr(GHashTable) holders = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        if (things[i]->holder != NULL) {
            g_hash_table_insert(holders, things[i]->holder, NULL);
        }
    }
    g_autoptr(GTree) by_looks = g_tree_new(compare_looks);
    g_autofree bool *has_own_line = render_own_lines(things, count);
    entry_t *root = g_new0(entry_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        const Warren__Thing *thing = things[i];
        if (has_own_line[i]) {
            continue;
        }
        entry_t *entry = &root[i + 1];
        entry_t *holder = thing->holder ? g_hash_table_lookup(holders, thing->holder) : NULL;
        entry->thing = thing;
        entry->count = thing->quantity;
        entry->holder = holder != NULL ? holder : root;
        entry->depth = entry->holder->depth + 1;
        render_add_place(&entry->places, thing->at);

        entry_t *twin = g_tree_lookup(by_looks, entry);
        if (g_hash_table_contains(holders, thing->id)) {
            g_hash_table_insert(holders, thing->id, entry);
        } else if (twin == NULL) {
            g_tree_insert(by_looks, entry, entry);
        } else {
            twin->count += entry->count;
            render_add_place(&twin->places, thing->at);
            continue;
        }
        add_to_holder(entry);
    }
    return root;
}

/* Depth first. NULL after the last. */
static const entry_t *following(const entry_t *entry)
{
    if (entry->first_held != NULL) {
        return entry->first_held;
    }
    while (entry != NULL && entry->next == NULL) {
        entry = entry->holder;
    }
    return entry == NULL ? NULL : entry->next;
}

static void render_nested(GString *out, Warren__Thing *const *things, size_t count)
{
    entry_t *root = arrange(things, count);
    for (const entry_t *entry = following(root); entry != NULL; entry = following(entry)) {
        g_string_append_printf(out, "%*s%s", (int)entry->depth * INDENT_COLUMNS, "",
                               entry->thing->name);
        render_count(out, entry->count);
        render_gear_notes(out, entry->thing);
        g_string_append_c(out, '\n');
    }
    g_free(root);
}

static void render_floor(GString *out, const Warren__RoomView *room)
{
    entry_t *root = arrange(room->things, room->n_things);
    for (const entry_t *entry = root->first_held; entry != NULL; entry = entry->next) {
        size_t start = out->len;
        render_paragraph(out, entry->thing->on_floor);
        if (out->len > start) {
            g_string_truncate(out, out->len - 1);
        } else {
            g_string_append_printf(out, "You see %s here.", entry->thing->name);
        }
        render_count(out, entry->count);
        render_whereabouts(out, entry->thing, &entry->places);
        g_string_append_c(out, '\n');
    }
    g_free(root);
}

static void render_exits(GString *out, const Warren__RoomView *room)
{
    g_string_append(out, room->n_exits == 0 ? "Exits: none" : "Exits: ");
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__ExitView *exit = room->exits[i];
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", exit->direction);
        if (exit->has_door && exit->door != WARREN__DOOR_STATUS__OPEN) {
            g_string_append(out,
                            exit->door == WARREN__DOOR_STATUS__LOCKED ? " (locked)" : " (closed)");
        }
    }
    g_string_append_c(out, '\n');
}

static void render_description(galley_t *galley, const char *description)
{
    galley_mark(galley, TINT_NONE, WRAP_PROSE);
    render_paragraph(galley->text, description);
    galley_mark(galley, TINT_NONE, WRAP_LINES);
}

void render_room(galley_t *galley, const Warren__RoomView *room, const char *viewer)
{
    GString *out = galley->text;
    galley_mark(galley, TINT_TITLE, WRAP_NEVER);
    render_paragraph(out, room->name);
    render_description(galley, room->description);
    if (room->colour != NULL) {
        g_string_append_printf(out, "The light here is #%s.\n", room->colour);
    }
    galley_mark(galley, TINT_EXITS, WRAP_LINES);
    render_exits(out, room);
    galley_mark(galley, TINT_NONE, WRAP_LINES);
    render_own_place(out, room, viewer);
    render_game(out, room, viewer);
    render_beings(out, room, viewer);
    render_floor(out, room);
}

void render_inventory(GString *out, const Warren__Inventory *inventory)
{
    if (inventory->n_things == 0) {
        g_string_append(out, "You are carrying nothing.\n");
        return;
    }
    g_string_append(out, "You are carrying:\n");
    render_nested(out, inventory->things, inventory->n_things);
}

void render_inspection(galley_t *galley, const Warren__Inspection *inspection)
{
    GString *out = galley->text;
    const Warren__Thing *thing = inspection->thing;
    if (thing != NULL) {
        places_t places = {0};
        render_add_place(&places, thing->at);
        g_string_append(out, "You see ");
        render_thing(out, thing);
        render_whereabouts(out, thing, &places);
        g_string_append(out, ".\n");
    }
    render_description(galley, inspection->description);
    if (thing != NULL && thing->object != NULL && thing->object->text != NULL) {
        g_string_append_printf(out, "It reads: %s\n", thing->object->text);
    }
    if (thing != NULL) {
        render_condition(out, thing);
    }
    if (thing != NULL && thing->kind != WARREN__KIND__ITEM) {
        render_equipment(out, inspection->contents, inspection->n_contents);
    } else if (inspection->n_contents > 0) {
        g_string_append(out, "It holds:\n");
        render_nested(out, inspection->contents, inspection->n_contents);
    } else if (thing != NULL && thing->has_capacity &&
               (thing->object == NULL || !thing->object->locked)) {
        g_string_append(out, "It is empty.\n");
    }
}
