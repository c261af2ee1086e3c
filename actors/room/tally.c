#include "actors/room/tally.h"

#include "actors/room/entity.h"
#include "messages/address.h"

#include <string.h>

static Warren__Tally *edit_tally(room_t *room, const entity_t *entity)
{
    Warren__Tally fresh = WARREN__TALLY__INIT;
    fresh.template_ = entity->record->template_;
    fresh.is_creature = entity_is_creature(entity);
    fresh.has_is_creature = fresh.is_creature;

    Warren__RoomState *state = room_edit(room);
    for (size_t i = 0; i < state->n_tallies; i++) {
        Warren__Tally *tally = state->tallies[i];
        if (tally->is_creature == fresh.is_creature &&
            strcmp(tally->template_, fresh.template_) == 0) {
            return tally;
        }
    }
    return RECORD_APPEND(state, tallies, &fresh);
}

void tally_count_created(room_t *room, const entity_t *entity)
{
    edit_tally(room, entity)->created += entity->record->quantity;
}

void tally_count_destroyed(room_t *room, const entity_t *entity)
{
    edit_tally(room, entity)->destroyed += entity->record->quantity;
}

void tally_hand_in(room_t *room, step_t *step)
{
    Warren__RoomState *state = room_edit(room);
    Warren__Tallies open = WARREN__TALLIES__INIT;
    open.tallies = step_list(step, state->n_tallies);
    for (size_t i = 0; i < state->n_tallies; i++) {
        if (state->tallies[i]->created != state->tallies[i]->destroyed) {
            open.tallies[open.n_tallies++] = state->tallies[i];
        }
    }
    if (open.n_tallies > 0) {
        Warren__Letter letter = WARREN__LETTER__INIT;
        letter.body_case = WARREN__LETTER__BODY_TALLIES;
        letter.tallies = &open;
        step_post(step, ADDRESS_WORLD, &letter);
    }
    while (state->n_tallies > 0) {
        RECORD_REMOVE(state, tallies, state->n_tallies - 1);
    }
    step->is_durable = true;
}
