#include "messages/journal.h"

#include "messages/record.h"

void journal_clear(journal_t *journal)
{
    for (size_t i = 0; journal->ring != NULL && i < JOURNAL_KEPT_MAX; i++) {
        record_free(journal->ring[i]);
    }
    g_clear_pointer(&journal->ring, g_free);
}

int64_t journal_tidy(journal_t *journal, int64_t now_ms)
{
    if (now_ms >= journal->read_at_ms + JOURNAL_LEASE_MS) {
        journal_clear(journal);
    }
    return journal->ring != NULL ? journal->read_at_ms + JOURNAL_LEASE_MS : INT64_MAX;
}

bool journal_skip(journal_t *journal)
{
    journal->next += journal->ring == NULL;
    return journal->ring == NULL;
}

void journal_add(journal_t *journal, const Warren__Happening *happening)
{
    Warren__Happening **place = &journal->ring[journal->next++ % JOURNAL_KEPT_MAX];
    journal->first_kept += *place != NULL;
    record_free(*place);
    *place = record_copy(&happening->base);
}

const Warren__Cursor *cursor_for(const char *source, Warren__Cursor *const *cursors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (g_str_equal(cursors[i]->source, source)) {
            return cursors[i];
        }
    }
    return NULL;
}

static void renew_lease(journal_t *journal, int64_t now_ms)
{
    journal->read_at_ms = now_ms;
    if (journal->ring == NULL) {
        journal->ring = g_new0(Warren__Happening *, JOURNAL_KEPT_MAX);
        journal->first_kept = journal->next;
    }
}

static Warren__Happening *tell_of_missed(const journal_t *journal, const Warren__Cursor *cursor,
                                         arena_t *arena)
{
    const Warren__Happening *oldest = journal->ring[journal->first_kept % JOURNAL_KEPT_MAX];
    Warren__Happening *missed = arena_alloc_raw(arena, sizeof(*missed));
    warren__happening__init(missed);
    missed->at_ms = oldest != NULL ? oldest->at_ms : journal->read_at_ms;
    missed->event = WARREN__HAPPENING__EVENT__MISSED;
    missed->node = cursor->source;
    missed->has_count = true;
    missed->count = journal->first_kept - cursor->next;
    return missed;
}

Warren__Happenings *journal_read(journal_t *journal, const char *source, const Warren__Watch *watch,
                                 int64_t now_ms, arena_t *arena)
{
    renew_lease(journal, now_ms);
    const Warren__Cursor *given = cursor_for(source, watch->cursors, watch->n_cursors);
    Warren__Cursor *cursor = arena_alloc_raw(arena, sizeof(*cursor));
    warren__cursor__init(cursor);
    cursor->source = (char *)source;
    cursor->next = given != NULL ? MIN(given->next, journal->next) : journal->next;

    Warren__Happenings *read = arena_alloc_raw(arena, sizeof(*read));
    warren__happenings__init(read);
    read->cursors = arena_alloc_raw(arena, sizeof(*read->cursors));
    read->cursors[read->n_cursors++] = cursor;
    read->happenings = arena_alloc_raw(arena, JOURNAL_READ_MAX * sizeof(*read->happenings));
    if (cursor->next < journal->first_kept) {
        read->happenings[read->n_happenings++] = tell_of_missed(journal, cursor, arena);
        cursor->next = journal->first_kept;
    }
    while (cursor->next < journal->next && read->n_happenings < JOURNAL_READ_MAX) {
        read->happenings[read->n_happenings++] = journal->ring[cursor->next++ % JOURNAL_KEPT_MAX];
    }
    return read;
}
