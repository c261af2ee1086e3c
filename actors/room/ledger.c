#include "actors/room/ledger.h"

static char *id_of(const entity_t *entity)
{
    return entity != NULL ? entity->record->id : NULL;
}

static void record(room_t *room, entity_t *item, cause_t cause, const entity_t *other,
                   bool has_ended, step_t *step)
{
    /* The count goes on while the ledger is off, so that a history shows what it lacks. */
    Warren__EntityState *state = entity_edit(room, item);
    state->has_entries = true;
    state->entries++;
    if (!step->setting->keeps_ledger) {
        return;
    }
    const entity_t *bearer = entity_bearer(item);
    Warren__LedgerEntry entry = WARREN__LEDGER_ENTRY__INIT;
    entry.item = item->record->id;
    entry.template_ = item->record->template_;
    entry.number = state->entries;
    entry.happened_at_ms = step->now_ms;
    entry.cause = cause.kind;
    entry.quantity = item->record->quantity;
    entry.player = id_of(cause.player);
    entry.holder = id_of(item->holder);
    entry.carrier = bearer != item->holder ? id_of(bearer) : NULL;
    entry.other = id_of(other);
    entry.has_ended = has_ended;
    entry.ended = has_ended;

    Warren__LedgerEntry *entries[] = {&entry};
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.entries = entries;
    rows.n_entries = G_N_ELEMENTS(entries);
    step_write(step, &rows);
}

void ledger_record(room_t *room, entity_t *item, cause_t cause, const entity_t *other, step_t *step)
{
    record(room, item, cause, other, false, step);
}

void ledger_record_end(room_t *room, entity_t *item, cause_t cause, const entity_t *other,
                       step_t *step)
{
    record(room, item, cause, other, true, step);
}
