#include "storage/audit_books.h"

#include "messages/address.h"
#include "messages/arena.h"

#include <inttypes.h>
#include <string.h>

/* For one template, or for one character, whose account is what creates it. */
typedef struct {
    const char *name;
    uint64_t created;
    uint64_t destroyed;
    uint64_t present;
} line_t;

typedef struct {
    GHashTable *by_name;
    GPtrArray *lines; /* In the order first seen, so that reports repeat exactly. */
} book_t;

struct audit_books {
    audit_report_t *report;
    arena_t *arena;
    book_t items;
    book_t creatures;
    book_t characters;
};

static guint hash_name(const void *name)
{
    /* Players choose these names, and g_str_hash collides on simple patterns. */
    return (guint)address_hash(name);
}

static book_t book_new(void)
{
    return (book_t){.by_name = g_hash_table_new(hash_name, g_str_equal),
                    .lines = g_ptr_array_new()};
}

static void book_free(book_t *book)
{
    g_hash_table_unref(book->by_name);
    g_ptr_array_unref(book->lines);
}

audit_books_t *audit_books_new(audit_report_t *report)
{
    audit_books_t *books = g_new(audit_books_t, 1);
    *books = (audit_books_t){.report = report,
                             .arena = arena_new(),
                             .items = book_new(),
                             .creatures = book_new(),
                             .characters = book_new()};
    return books;
}

void audit_books_free(audit_books_t *books)
{
    book_free(&books->items);
    book_free(&books->creatures);
    book_free(&books->characters);
    arena_free(books->arena);
    g_free(books);
}

static line_t *line_for(audit_books_t *books, book_t *book, const char *name)
{
    line_t *line = g_hash_table_lookup(book->by_name, name);
    if (line == NULL) {
        line = arena_alloc(books->arena, sizeof(*line));
        line->name = arena_strdup(books->arena, name);
        g_hash_table_insert(book->by_name, (char *)line->name, line);
        g_ptr_array_add(book->lines, line);
    }
    return line;
}

void audit_books_add_account(audit_books_t *books, const char *actor,
                             const Warren__Account *account)
{
    g_autofree char *bucket = address_of_account(account->key);
    if (strcmp(actor, bucket) != 0) {
        audit_report_problem(books->report, "account %s is in %s, but belongs in %s", account->key,
                             actor, bucket);
    }
    g_autofree char *id = g_strconcat("@", account->key, NULL);
    line_t *character = line_for(books, &books->characters, id);
    if (character->created > 0) {
        audit_report_problem(books->report, "account %s exists more than once", account->key);
    }
    character->created = 1;
    books->report->accounts++;
}

void audit_books_add_tally(audit_books_t *books, const Warren__Tally *tally)
{
    book_t *book = tally->is_creature ? &books->creatures : &books->items;
    line_t *line = line_for(books, book, tally->template_);
    line->created += tally->created;
    line->destroyed += tally->destroyed;
    if (!tally->is_creature) {
        books->report->created += tally->created;
        books->report->destroyed += tally->destroyed;
    }
}

bool audit_is_creature(Warren__Kind kind)
{
    return kind == WARREN__KIND__CREATURE || kind == WARREN__KIND__NPC;
}

audit_entry_t audit_entry_of(const Warren__Entity *entity)
{
    return (audit_entry_t){entity->id, entity->kind, entity->template_, entity->quantity};
}

static line_t *line_of_entity(audit_books_t *books, const audit_entry_t *entity)
{
    if (entity->kind == WARREN__KIND__PLAYER) {
        return line_for(books, &books->characters, entity->id);
    }
    const char *name = entity->template_id != NULL ? entity->template_id : "(no template)";
    return line_for(books, audit_is_creature(entity->kind) ? &books->creatures : &books->items,
                    name);
}

static uint64_t units_of(const audit_entry_t *entity)
{
    return entity->kind == WARREN__KIND__ITEM ? entity->quantity : 1;
}

void audit_books_add_entity(audit_books_t *books, const audit_entry_t *entity)
{
    line_of_entity(books, entity)->present += units_of(entity);
    if (entity->kind == WARREN__KIND__PLAYER) {
        books->report->players++;
    } else if (audit_is_creature(entity->kind)) {
        books->report->creatures++;
    } else {
        books->report->items += entity->quantity;
    }
}

void audit_books_strike_copy(audit_books_t *books, const audit_entry_t *entity)
{
    line_of_entity(books, entity)->present -= units_of(entity);
    books->report->duplicated += units_of(entity);
}

static void close_character(audit_report_t *report, const line_t *line)
{
    if (line->present == 0) {
        report->lost++;
        audit_report_problem(report, "lost: %s has an account, but is in no room and no letter",
                             line->name);
    } else if (line->created == 0) {
        audit_report_problem(report, "the character %s has no account", line->name);
    }
}

static void close_template(audit_report_t *report, const char *noun, const line_t *line)
{
    uint64_t accounted = line->present + line->destroyed;
    if (accounted == line->created) {
        return;
    }
    bool is_short = accounted < line->created;
    uint64_t gap = is_short ? line->created - accounted : accounted - line->created;
    *(is_short ? &report->lost : &report->duplicated) += gap;
    audit_report_problem(report,
                         "%s: %" PRIu64 " of the %s %s (%" PRIu64 " created, %" PRIu64
                         " destroyed, %" PRIu64 " present)",
                         is_short ? "lost" : "surplus", gap, noun, line->name, line->created,
                         line->destroyed, line->present);
}

void audit_books_close(audit_books_t *books)
{
    for (guint i = 0; i < books->characters.lines->len; i++) {
        close_character(books->report, books->characters.lines->pdata[i]);
    }
    for (guint i = 0; i < books->creatures.lines->len; i++) {
        close_template(books->report, "creature", books->creatures.lines->pdata[i]);
    }
    for (guint i = 0; i < books->items.lines->len; i++) {
        close_template(books->report, "item", books->items.lines->pdata[i]);
    }
}
