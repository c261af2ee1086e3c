#include "content/catalog.h"

#include "messages/nearest.h"

enum {
    /* Suggestions end after this many comparisons, so that many bad references stay cheap. */
    COMPARISONS_MAX = 1000000
};

typedef struct {
    char *const *id;
    void *definition;
} entry_t;

struct catalog {
    const char *noun;
    GArray *entries;
    GHashTable *positions;      /* Id to position in `entries`, plus one. */
    _Atomic size_t comparisons; /* Scripts on any worker may name what is not there. */
};

catalog_t *catalog_new(const char *noun)
{
    catalog_t *catalog = g_new0(catalog_t, 1);
    catalog->noun = noun;
    catalog->entries = g_array_new(false, false, sizeof(entry_t));
    catalog->positions = g_hash_table_new(g_str_hash, g_str_equal);
    return catalog;
}

void catalog_free(catalog_t *catalog)
{
    if (catalog != NULL) {
        g_array_unref(catalog->entries);
        g_hash_table_unref(catalog->positions);
        g_free(catalog);
    }
}

static const entry_t *find_entry(const catalog_t *catalog, const char *id)
{
    guint position = id != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(catalog->positions, id)) : 0;
    return position > 0 ? &g_array_index(catalog->entries, entry_t, position - 1) : NULL;
}

void catalog_add(catalog_t *catalog, char *const *id, void *definition, problems_t *problems)
{
    if (*id == NULL) {
        return;
    }
    const entry_t *first = find_entry(catalog, *id);
    if (first != NULL) {
        place_t place = problems_origin(problems, first->id);
        problems_add_at(problems, id, "duplicate %s id '%.80s'; the first is at %s:%u",
                        catalog->noun, *id, place.file, place.line);
        return;
    }
    entry_t entry = {id, definition};
    g_array_append_val(catalog->entries, entry);
    g_hash_table_insert(catalog->positions, *id, GUINT_TO_POINTER(catalog->entries->len));
}

void *catalog_find(const catalog_t *catalog, const char *id)
{
    const entry_t *entry = find_entry(catalog, id);
    return entry != NULL ? entry->definition : NULL;
}

void catalog_report_unknown(catalog_t *catalog, char *const *reference, problems_t *problems)
{
    nearest_t nearest = {.typed = *reference};
    if (catalog->comparisons < COMPARISONS_MAX) {
        catalog->comparisons += catalog->entries->len;
        for (guint i = 0; i < catalog->entries->len; i++) {
            nearest_offer(&nearest, *g_array_index(catalog->entries, entry_t, i).id);
        }
    }
    if (nearest.best != NULL) {
        problems_add_at(problems, reference, "unknown %s '%.80s'; did you mean '%s'?",
                        catalog->noun, *reference, nearest.best);
    } else {
        problems_add_at(problems, reference, "unknown %s '%.80s'", catalog->noun, *reference);
    }
}
