#include "cli/load/outlook.h"

#include "cli/load/outlook_state.h"

typedef struct {
    sight_t sight;
    guint index;
} entry_t;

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
    outlook->plot = plot_new(outlook->player);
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
    plot_free(outlook->plot);
    trip_clear(&outlook->trip);
    g_free(outlook->player);
    g_free(outlook->room);
    g_free(outlook->target);
    g_free(outlook);
}

void outlook_unshelve(outlook_t *outlook, shelf_t shelf, const char *id)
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

sight_t *outlook_shelve(outlook_t *outlook, shelf_t shelf, const char *id, const char *link)
{
    outlook_unshelve(outlook, shelf, id);
    entries_t *entries = &outlook->shelves[shelf];
    entry_t *entry = g_new(entry_t, 1);
    *entry = (entry_t){{.id = g_strdup(id), .link = g_strdup(link)}, entries->list->len};
    g_ptr_array_add(entries->list, entry);
    g_hash_table_insert(entries->by_id, entry->sight.id, entry);
    return &entry->sight;
}

void outlook_clear_shelves(outlook_t *outlook)
{
    for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
        g_hash_table_remove_all(outlook->shelves[shelf].by_id);
        g_ptr_array_set_size(outlook->shelves[shelf].list, 0);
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

const sight_t *outlook_pick(const outlook_t *outlook, shelf_t shelf, GRand *dice)
{
    int32_t count = (int32_t)outlook_count(outlook, shelf);
    return count > 0 ? outlook_at(outlook, shelf, (uint32_t)g_rand_int_range(dice, 0, count))
                     : NULL;
}

const sight_t *outlook_find(const outlook_t *outlook, shelf_t shelf, const char *id)
{
    return g_hash_table_lookup(outlook->shelves[shelf].by_id, id);
}

bool outlook_is_engaged(const outlook_t *outlook)
{
    const char *target = outlook->target;
    return target != NULL && (outlook_find(outlook, SHELF_FOES, target) != NULL ||
                              outlook_find(outlook, SHELF_PLAYERS, target) != NULL ||
                              outlook_find(outlook, SHELF_ATTACKERS, target) != NULL);
}

Warren__Vitals__Stance outlook_stance(const outlook_t *outlook)
{
    return outlook->stance;
}

bool outlook_has_fallen(const outlook_t *outlook)
{
    return outlook->has_fallen;
}

bool outlook_has_died(const outlook_t *outlook)
{
    return outlook->has_died;
}

bool outlook_is_hampered(const outlook_t *outlook)
{
    return outlook->has_fallen || outlook->stance == WARREN__VITALS__STANCE__PINNED ||
           outlook->stance == WARREN__VITALS__STANCE__STAGGERED;
}

bool outlook_is_in_a_team(const outlook_t *outlook)
{
    return outlook->is_in_a_team;
}

const plot_t *outlook_plot(const outlook_t *outlook)
{
    return outlook->plot;
}

bool outlook_is_teleporting(const outlook_t *outlook)
{
    return outlook->trip.pad != NULL;
}

const char *outlook_teleported_from(const outlook_t *outlook)
{
    return outlook->trip.origin;
}

const sight_t *outlook_busy_pad(const outlook_t *outlook)
{
    const sight_t *nearest = NULL;
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_PADS); i++) {
        const sight_t *pad = outlook_at(outlook, SHELF_PADS, i);
        if (pad->is_busy && (nearest == NULL || plot_steps_to(outlook->plot, pad->id) <
                                                    plot_steps_to(outlook->plot, nearest->id))) {
            nearest = pad;
        }
    }
    return nearest;
}

const sight_t *outlook_attacker(const outlook_t *outlook)
{
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_ATTACKERS); i++) {
        const char *id = outlook_at(outlook, SHELF_ATTACKERS, i)->id;
        const sight_t *foe = outlook_find(outlook, SHELF_FOES, id);
        if (foe != NULL) {
            return foe;
        }
    }
    return NULL;
}
