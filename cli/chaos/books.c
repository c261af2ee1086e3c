#include "cli/chaos/books.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    int64_t balance;
    int64_t slack;         /* The truth may be this much below the balance. */
    int64_t expires_at_ms; /* 0 for never. */
    int64_t last_change;
    int64_t found;
} entry_t;

struct books {
    const world_t *world;
    findings_t *findings;
    GStringChunk *names;
    GHashTable *places; /* Each a table of entries by good. */
    GHashTable *moved;  /* The goods that were. */
    GHashTable *waived;
    GHashTable *perished; /* Goods that may rightly be nowhere. */
    GHashTable *tolled;   /* Places that may be short of money. */
    GHashTable *located;  /* A place where it was found, by good. */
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

books_t *books_new(const world_t *world, findings_t *findings)
{
    books_t *books = g_new(books_t, 1);
    *books = (books_t){.world = world,
                       .findings = findings,
                       .names = g_string_chunk_new(BUFSIZ),
                       .places = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                       (GDestroyNotify)g_hash_table_unref),
                       .moved = g_hash_table_new(g_str_hash, g_str_equal),
                       .waived = g_hash_table_new(g_str_hash, g_str_equal),
                       .perished = g_hash_table_new(g_str_hash, g_str_equal),
                       .tolled = g_hash_table_new(g_str_hash, g_str_equal),
                       .located = g_hash_table_new(g_str_hash, g_str_equal)};
    return books;
}

void books_free(books_t *books)
{
    g_hash_table_unref(books->places);
    g_hash_table_unref(books->moved);
    g_hash_table_unref(books->waived);
    g_hash_table_unref(books->perished);
    g_hash_table_unref(books->tolled);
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

/* As against a stackable item's template. */
static bool is_one_thing(const books_t *books, const char *name)
{
    return world_item(books->world, name) == NULL;
}

static bool is_tolled(const books_t *books, const char *place, const char *good)
{
    const Warren__ItemDef *def = world_item(books->world, good);
    return def != NULL && def->currency && g_hash_table_contains(books->tolled, place);
}

static void post(entry_t *entry, int64_t change)
{
    entry->balance += change;
    entry->last_change = change;
}

void books_open(books_t *books, const char *place, const char *good, uint32_t units)
{
    post(entry_of(books, place, good), units);
    g_hash_table_add(books->moved, keep(books, good));
}

void books_move(books_t *books, const char *good, const char *from, const char *to)
{
    post(entry_of(books, from, good), -1);
    post(entry_of(books, to, good), +1);
    g_hash_table_add(books->moved, keep(books, good));
}

void books_doubt(books_t *books, const char *place, const char *good)
{
    entry_of(books, place, good)->slack++;
}

/* A stack may have gone before the latest unit was left, whereas an item's time starts anew. */
void books_expire(books_t *books, const char *floor, const char *good, int64_t at_ms)
{
    entry_t *entry = entry_of(books, floor, good);
    if (entry->expires_at_ms == 0 ||
        (is_one_thing(books, good) ? at_ms > entry->expires_at_ms : at_ms < entry->expires_at_ms)) {
        entry->expires_at_ms = at_ms;
    }
}

void books_break(books_t *books, const char *bot, const char *item)
{
    post(entry_of(books, bot, item), -1);
    g_hash_table_add(books->perished, keep(books, item));
    GHashTableIter each;
    void *good = NULL;
    void *value = NULL;
    g_hash_table_iter_init(&each, entries_of(books, item));
    while (g_hash_table_iter_next(&each, &good, &value)) {
        const entry_t *inside = value;
        entry_t *held = entry_of(books, bot, good);
        post(held, inside->balance);
        held->slack += is_tolled(books, item, good) ? inside->balance : 0;
        g_hash_table_iter_remove(&each);
    }
}

/* The depth is bounded, as the books of a faulty run could have a container inside itself. */
static void allow_toll_within(books_t *books, const char *place, unsigned depth)
{
    g_hash_table_add(books->tolled, keep(books, place));
    GHashTable *entries = g_hash_table_lookup(books->places, place);
    if (entries == NULL || depth == CONTAINER_DEPTH_MAX) {
        return;
    }
    GHashTableIter each;
    void *good = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, entries); g_hash_table_iter_next(&each, &good, &value);) {
        if (((const entry_t *)value)->balance > 0 && is_one_thing(books, good)) {
            allow_toll_within(books, good, depth + 1);
        }
    }
}

void books_allow_toll(books_t *books, const char *place)
{
    if (is_one_thing(books, place)) {
        allow_toll_within(books, place, 0);
    }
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

/* The true balance is from `least` to `most`, by what a bot is seen to hold. */
static void narrow(entry_t *entry, int64_t least, int64_t most)
{
    least = MAX(least, entry->balance - entry->slack);
    entry->balance = MIN(entry->balance, most);
    entry->slack = entry->balance - least;
}

bool books_check_hands(books_t *books, const char *bot, stock_t *held, stock_t *fewer,
                       stock_t *more)
{
    GHashTableIter each;
    void *good = NULL;
    for (g_hash_table_iter_init(&each, held); g_hash_table_iter_next(&each, &good, NULL);) {
        entry_of(books, bot, good);
    }
    bool has_paid = false;
    void *value = NULL;
    g_hash_table_iter_init(&each, entries_of(books, bot));
    while (g_hash_table_iter_next(&each, &good, &value)) {
        entry_t *entry = value;
        int64_t units = stock_of(held, good);
        int64_t least = units - stock_of(more, good);
        int64_t most = units + stock_of(fewer, good);
        if (is_tolled(books, bot, good)) {
            has_paid |= most < entry->balance - entry->slack;
            entry->slack = MAX(entry->slack, entry->balance - least);
            g_hash_table_add(books->perished, good);
        }
        if (least > entry->balance || most < entry->balance - entry->slack) {
            report(books, bot, good, entry, units);
            entry->balance = CLAMP(entry->balance, least, most);
        }
        narrow(entry, least, most);
    }
    g_hash_table_remove(books->tolled, bot);
    return has_paid;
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

void books_note_vanished(books_t *books, const char *container)
{
    g_hash_table_remove(books->located, container);
    g_hash_table_add(books->perished, keep(books, container));
}

/* What was in a missing container is excused, as the container is answered for. */
static void check_place(books_t *books, const char *place, GHashTable *entries, int64_t now_ms)
{
    bool is_missing =
        g_hash_table_contains(books->moved, place) && !g_hash_table_contains(books->located, place);
    GHashTableIter each;
    void *good = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, entries); g_hash_table_iter_next(&each, &good, &value);) {
        const entry_t *entry = value;
        bool may_have_expired = entry->expires_at_ms != 0 && entry->expires_at_ms <= now_ms;
        if (is_missing || may_have_expired || is_tolled(books, place, good)) {
            g_hash_table_add(books->perished, good);
        } else if (entry->found < entry->balance - entry->slack &&
                   !g_hash_table_contains(books->waived, good)) {
            report(books, place, good, entry, entry->found);
        }
    }
}

void books_check_rest(books_t *books, int64_t now_ms)
{
    GHashTableIter places;
    void *place = NULL;
    void *entries = NULL;
    g_hash_table_iter_init(&places, books->places);
    while (g_hash_table_iter_next(&places, &place, &entries)) {
        check_place(books, place, entries, now_ms);
    }
    GHashTableIter each;
    void *good = NULL;
    for (g_hash_table_iter_init(&each, books->moved); g_hash_table_iter_next(&each, &good, NULL);) {
        if (!g_hash_table_contains(books->located, good) &&
            !g_hash_table_contains(books->perished, good) &&
            !g_hash_table_contains(books->waived, good)) {
            findings_add(books->findings, FINDING_LOST, "%s is nowhere that a bot has been",
                         (const char *)good);
        }
    }
}
