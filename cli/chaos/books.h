/* Double-entry books of acknowledged item moves.
 *
 * A *place* is the id of a bot, a container or a room's floor. A *good* is an item's id or, as
 * stacks split and join, a stackable item's template. Each move takes a unit of a good from one
 * place's balance and adds it to another's. Sums need no order, so neither do different bots'
 * replies, which faults delay by any amount. */
#pragma once

#include "cli/chaos/findings.h"
#include "content/world.h"

#include <stdbool.h>

typedef struct books books_t;

/* Units by good. Its keys are borrowed. */
typedef GHashTable stock_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stock_t, g_hash_table_unref)

stock_t *stock_new(void);
void stock_add(stock_t *stock, const char *good, int64_t units);

/* Borrows both. */
books_t *books_new(const world_t *world, findings_t *findings);
void books_free(books_t *books);

/* What a place has before play. */
void books_open(books_t *books, const char *place, const char *good, uint32_t units);

void books_move(books_t *books, const char *good, const char *from, const char *to);

/* The place may have one unit fewer than its balance. */
void books_doubt(books_t *books, const char *place, const char *good);

/* What was just left on that floor may be gone from `at_ms`. */
void books_expire(books_t *books, const char *floor, const char *good, int64_t at_ms);

/* The item is no more, and the bot holds what was in it. */
void books_break(books_t *books, const char *bot, const char *item);

/* The place and its containers may be short of any amount of money, because of a death. */
void books_allow_toll(books_t *books, const char *place);

/* The good's place is not known, so that books_check_rest passes over it. */
void books_waive(books_t *books, const char *good);

/* Checks what a bot holds directly. This must equal the balance, but for moves in doubt, which
 * explain `fewer` or `more` units, and a toll allowed since the last check. A difference is a
 * finding, and is then written off, so that a fault counts once. True if it took a toll. */
bool books_check_hands(books_t *books, const char *bot, stock_t *held, stock_t *fewer,
                       stock_t *more);

/* Notes what is in the world at the end. `is_unique` says that the good is an id. */
void books_note_found(books_t *books, const char *place, const char *good, uint32_t units,
                      bool is_unique);

/* A container that was found had gone by the time that it was looked into. */
void books_note_vanished(books_t *books, const char *container);

/* Once all has been noted, checks that every place has at least its balance, as resets and
 * deaths add to floors and containers unseen, and that every item that was ever moved still exists.
 * What may have expired by `now_ms` is excused. */
void books_check_rest(books_t *books, int64_t now_ms);
