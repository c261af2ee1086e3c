#include "actors/world/registry.h"

#include "messages/address.h"

#include <string.h>

typedef struct {
    Warren__Estate *listing;
    char *folded_name;
} entry_t;

struct registry {
    GPtrArray *entries; /* Oldest first. */
    GTree *by_id;       /* Not a hash table, as players choose the keys. */
};

static void entry_free(void *data)
{
    entry_t *entry = data;
    record_free(entry->listing);
    g_free(entry->folded_name);
    g_free(entry);
}

static int compare_ids(const void *left, const void *right)
{
    return g_ascii_strcasecmp(left, right);
}

static int compare_ages(const void *left, const void *right)
{
    uint64_t first = (*(entry_t *const *)left)->listing->number;
    uint64_t second = (*(entry_t *const *)right)->listing->number;
    return (first > second) - (first < second);
}

static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(valid, -1);
}

static Warren__Estate *keep(registry_t *registry, const Warren__Estate *model)
{
    entry_t *entry = g_new(entry_t, 1);
    *entry = (entry_t){record_copy(&model->base), fold(model->name)};
    g_ptr_array_add(registry->entries, entry);
    g_tree_replace(registry->by_id, entry->listing->id, entry);
    return entry->listing;
}

registry_t *registry_load(const Warren__Rows *rows)
{
    registry_t *registry = g_new(registry_t, 1);
    registry->entries = g_ptr_array_new_with_free_func(entry_free);
    registry->by_id = g_tree_new(compare_ids);
    for (size_t i = 0; i < rows->n_listings; i++) {
        keep(registry, rows->listings[i]);
    }
    g_ptr_array_sort(registry->entries, compare_ages);
    return registry;
}

void registry_free(registry_t *registry)
{
    g_tree_unref(registry->by_id);
    g_ptr_array_unref(registry->entries);
    g_free(registry);
}

static void write_row(Warren__Estate *listing, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.listings = &listing;
    rows.n_listings = 1;
    step_write(step, &rows);
    step->is_durable = true;
}

const Warren__Estate *registry_add(registry_t *registry, const Warren__Estate *model, step_t *step)
{
    Warren__Estate *listing = keep(registry, model);
    RECORD_SET(listing, number, registry->entries->len);
    write_row(listing, step);
    return listing;
}

void registry_rename(registry_t *registry, const char *id, const char *name, step_t *step)
{
    entry_t *entry = g_tree_lookup(registry->by_id, id);
    if (entry != NULL) {
        record_set_text(&entry->listing->name, name);
        g_free(entry->folded_name);
        entry->folded_name = fold(name);
        write_row(entry->listing, step);
    }
}

size_t registry_count(const registry_t *registry)
{
    return registry->entries->len;
}

const Warren__Estate *registry_find(const registry_t *registry, const char *id)
{
    const entry_t *entry = g_tree_lookup(registry->by_id, id);
    return entry != NULL ? entry->listing : NULL;
}

/* A player's rooms are numbered without gaps, as none is ever taken off the list. */
GPtrArray *registry_of_player(const registry_t *registry, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    for (;;) {
        g_autofree char *id = estate_id_of(name, found->len + 1);
        const Warren__Estate *listing = registry_find(registry, id);
        if (listing == NULL) {
            return found;
        }
        g_ptr_array_add(found, (void *)listing);
    }
}

static bool has_all(const char *name, char *const *words)
{
    while (*words != NULL && strstr(name, *words) != NULL) {
        words++;
    }
    return *words == NULL;
}

GPtrArray *registry_search(const registry_t *registry, const char *words)
{
    g_autofree char *folded = fold(words);
    g_auto(GStrv) wanted = g_strsplit(folded, " ", -1);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = registry->entries->len; i-- > 0;) {
        const entry_t *entry = registry->entries->pdata[i];
        if (has_all(entry->folded_name, wanted)) {
            g_ptr_array_add(found, entry->listing);
        }
    }
    return found;
}
