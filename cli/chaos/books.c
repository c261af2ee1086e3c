#include "cli/chaos/books.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    int64_t balance;
    int64_t last_change;
    int64_t found;
} entry_t;

struct books {
    findings_t *findings;
    GStringChunk *names;
    GHashTable *places; /* Each a table of entries by good. */
    GHashTable *moved;  /* The goods that were. */
    GHashTable *waived;
    GHashTable *located; /* A place where it was found, by good. */
};

stock_t *stock_new(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static int64_t stock_of(stock_t *stock, const char *good)
{
    return (intptr_t)g_hash_table_lookup(stock, good);
}

void stock_add(stock_t *stock, const char *good, int64_t units)
{
    g_hash_table_insert(stock, (char *)good, (void *)(intptr_t)(stock_of(stock, good) + units));
}

books_t *books_new(findings_t *findings)
{
    books_t *books = g_new(books_t, 1);
    *books = (books_t){.findings = findings,
                       .names = g_string_chunk_new(BUFSIZ),
                       .places = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                       (GDestroyNotify)g_hash_table_unref),
                       .moved = g_hash_table_new(g_str_hash, g_str_equal),
                       .waived = g_hash_table_new(g_str_hash, g_str_equal),
                       .located = g_hash_table_new(g_str_hash, g_str_equal)};
    return books;
}

void books_free(books_t *books)
{
    g_hash_table_unref(books->places);
    g_hash_table_unref(books->moved);
    g_hash_table_unref(books->waived);
    g_hash_table_unref(books->located);
    g_string_chunk_free(books->names);
    g_free(books);
}

static char *keep(books_t *books, const char *name)
{
    return g_string_chunk_insert_const(books->names, name);
}

static GHashTable *entries_of(books_t *books, const char *place)
{
    GHashTable *entries = g_hash_table_lookup(books->places, place);
    if (entries == NULL) {
        entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
        g_hash_table_insert(books->places, keep(books, place), entries);
    }
    return entries;
}

static entry_t *entry_of(books_t *books, const char *place, const char *good)
{
    GHashTable *entries = entries_of(books, place);
    entry_t *entry = g_hash_table_lookup(entries, good);
    if (entry == NULL) {
        entry = g_new0(entry_t, 1);
        g_hash_table_insert(entries, keep(books, good), entry);
    }
    return entry;
}

static void post(entry_t *entry, int64_t change)
{
    entry->balance += change;
    entry->last_change = change;
}

void books_move(books_t *books, const char *good, const char *from, const char *to)
{
    post(entry_of(books, from, good), -1);
    post(entry_of(books, to, good), +1);
    g_hash_table_add(books->moved, keep(books, good));
}

void books_waive(books_t *books, const char *good)
{
    g_hash_table_add(books->waived, keep(books, good));
}

/* A difference that undoes the last move is a loss, and one that repeats it a duplicate. */
static void report(books_t *books, const char *place, const char *good, const entry_t *entry,
                   int64_t units)
{
    bool is_surplus = units > entry->balance;
    bool is_lost = is_surplus != (entry->last_change >= 0);
    findings_add(books->findings, is_lost ? FINDING_LOST : FINDING_DUPLICATED,
                 "%s has %" PRId64 " of %s, where what was acknowledged leaves %" PRId64, place,
                 units, good, entry->balance);
    books_waive(books, good);
}

void books_check_hands(books_t *books, const char *bot, stock_t *held, stock_t *fewer,
                       stock_t *more)
{
    GHashTableIter each;
    void *good = NULL;
    for (g_hash_table_iter_init(&each, held); g_hash_table_iter_next(&each, &good, NULL);) {
        entry_of(books, bot, good);
    }
    void *value = NULL;
    g_hash_table_iter_init(&each, entries_of(books, bot));
    while (g_hash_table_iter_next(&each, &good, &value)) {
        entry_t *entry = value;
        int64_t units = stock_of(held, good);
        if (units == entry->balance) {
            continue;
        }
        int64_t least = entry->balance - stock_of(fewer, good);
        int64_t most = entry->balance + stock_of(more, good);
        if (units < least || units > most) {
            report(books, bot, good, entry, units);
            entry->balance += units - CLAMP(units, least, most);
        }
    }
}

void books_note_found(books_t *books, const char *place, const char *good, uint32_t units,
                      bool is_unique)
{
    const char *other_place = g_hash_table_lookup(books->located, good);
    if (is_unique && other_place != NULL) {
        findings_add(books->findings, FINDING_DUPLICATED, "%s is in both %s and %s", good,
                     other_place, place);
    }
    g_hash_table_insert(books->located, keep(books, good), keep(books, place));
    entry_of(books, place, good)->found += units;
}

static void check_place(void *place, void *entries, void *context)
{
    books_t *books = context;
    GHashTableIter each;
    void *good = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, entries); g_hash_table_iter_next(&each, &good, &value);) {
        const entry_t *entry = value;
        if (entry->found < entry->balance && !g_hash_table_contains(books->waived, good)) {
            report(books, place, good, entry, entry->found);
        }
    }
}

void books_check_rest(books_t *books)
{
    g_hash_table_foreach(books->places, check_place, books);
    GHashTableIter each;
    void *good = NULL;
    for (g_hash_table_iter_init(&each, books->moved); g_hash_table_iter_next(&each, &good, NULL);) {
        if (!g_hash_table_contains(books->located, good) &&
            !g_hash_table_contains(books->waived, good)) {
            findings_add(books->findings, FINDING_LOST, "%s is nowhere that a bot has been",
                         (const char *)good);
        }
    }
}
