/* Double-entry books of acknowledged item moves.
 *
 * A *place* is the id of a bot, a container or a room's floor. A *good* is an item's id or, as
 * stacks split and join, a stackable item's template. Each move takes a unit of a good from one
 * place's balance and adds it to another's. Sums need no order, so neither do different bots'
 * replies, which faults delay by any amount. */
#pragma once

#include "cli/chaos/findings.h"

#include <stdbool.h>

typedef struct books books_t;

/* Units by good. Its keys are borrowed. */
typedef GHashTable stock_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stock_t, g_hash_table_unref)

stock_t *stock_new(void);
void stock_add(stock_t *stock, const char *good, int64_t units);

/* Borrows `findings`. */
books_t *books_new(findings_t *findings);
void books_free(books_t *books);

void books_move(books_t *books, const char *good, const char *from, const char *to);

/* The good's place is not known, so that books_check_rest passes over it. */
void books_waive(books_t *books, const char *good);

/* Checks what a bot holds directly. Bots start with nothing, so this must equal the balance, but
 * for moves in doubt, which explain `fewer` or `more` units. A difference is a finding, and is
 * then written off, so that a fault counts once. */
void books_check_hands(books_t *books, const char *bot, stock_t *held, stock_t *fewer,
                       stock_t *more);

/* Notes what is in the world at the end. `is_unique` says that the good is an id. */
void books_note_found(books_t *books, const char *place, const char *good, uint32_t units,
                      bool is_unique);

/* Once all has been noted, checks that every place has at least its balance, as resets add to
 * floors and containers unseen, and that every item that was ever moved still exists. */
void books_check_rest(books_t *books);
