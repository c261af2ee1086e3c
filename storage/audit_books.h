/* Sets the players, creatures and items that are present against those that should be. */
#pragma once

#include "messages/stored.pb-c.h"
#include "storage/audit.h"

#include <stdbool.h>

typedef struct audit_books audit_books_t;

/* Counts and problems go to `report`. */
audit_books_t *audit_books_new(audit_report_t *report);
void audit_books_free(audit_books_t *books);

/* What should be present. */
void audit_books_add_account(audit_books_t *books, const char *actor,
                             const Warren__Account *account);
void audit_books_add_tally(audit_books_t *books, const Warren__Tally *tally);

/* What is present. `template_id` may be NULL. */
typedef struct {
    const char *id;
    Warren__Kind kind;
    const char *template_id;
    uint32_t quantity;
} audit_entry_t;

bool audit_is_creature(Warren__Kind kind);
audit_entry_t audit_entry_of(const Warren__Entity *entity);
void audit_books_add_entity(audit_books_t *books, const audit_entry_t *entity);

/* Strikes out an entity that was added and is a second copy, so that it cannot hide a loss. */
void audit_books_strike_copy(audit_books_t *books, const audit_entry_t *entity);

/* Reports what does not balance. */
void audit_books_close(audit_books_t *books);
