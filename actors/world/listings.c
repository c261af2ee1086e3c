#include "actors/world/listings.h"

#include "messages/address.h"

#include <string.h>

typedef struct {
    Warren__Estate *listing;
    char *folded_name;
} entry_t;

struct listings {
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

static Warren__Estate *keep(listings_t *listings, const Warren__Estate *model)
{
    entry_t *entry = g_new(entry_t, 1);
    *entry = (entry_t){record_copy(&model->base), fold(model->name)};
    g_ptr_array_add(listings->entries, entry);
    g_tree_replace(listings->by_id, entry->listing->id, entry);
    return entry->listing;
}

listings_t *listings_load(const Warren__Rows *rows)
{
    listings_t *listings = g_new(listings_t, 1);
    listings->entries = g_ptr_array_new_with_free_func(entry_free);
    listings->by_id = g_tree_new(compare_ids);
    for (size_t i = 0; i < rows->n_listings; i++) {
        keep(listings, rows->listings[i]);
    }
    g_ptr_array_sort(listings->entries, compare_ages);
    return listings;
}

void listings_free(listings_t *listings)
{
    g_tree_unref(listings->by_id);
    g_ptr_array_unref(listings->entries);
    g_free(listings);
}

static void write_row(Warren__Estate *listing, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.listings = &listing;
    rows.n_listings = 1;
    step_write(step, &rows);
    step->is_durable = true;
}

const Warren__Estate *listings_add(listings_t *listings, const Warren__Estate *model, step_t *step)
{
    Warren__Estate *listing = keep(listings, model);
    RECORD_SET(listing, number, listings->entries->len);
    write_row(listing, step);
    return listing;
}

void listings_rename(listings_t *listings, const char *id, const char *name, step_t *step)
{
    entry_t *entry = g_tree_lookup(listings->by_id, id);
    if (entry != NULL) {
        record_set_text(&entry->listing->name, name);
        g_free(entry->folded_name);
        entry->folded_name = fold(name);
        write_row(entry->listing, step);
    }
}

size_t listings_count(const listings_t *listings)
{
    return listings->entries->len;
}

const Warren__Estate *listings_find(const listings_t *listings, const char *id)
{
    const entry_t *entry = g_tree_lookup(listings->by_id, id);
    return entry != NULL ? entry->listing : NULL;
}

/* A player's rooms are numbered without gaps, as none is ever taken off the list. */
GPtrArray *listings_of_player(const listings_t *listings, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    for (;;) {
        g_autofree char *id = estate_id_of(name, found->len + 1);
        const Warren__Estate *listing = listings_find(listings, id);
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

GPtrArray *listings_search(const listings_t *listings, const char *words)
{
    g_autofree char *folded = fold(words);
    g_auto(GStrv) wanted = g_strsplit(folded, " ", -1);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = listings->entries->len; i-- > 0;) {
        const entry_t *entry = listings->entries->pdata[i];
        if (has_all(entry->folded_name, wanted)) {
            g_ptr_array_add(found, entry->listing);
        }
    }
    return found;
}
