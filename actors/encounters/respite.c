#include "actors/encounters/respite.h"

bool respite_is_over_in(const room_t *room, int64_t now_ms)
{
    return room->def->encounters != NULL && now_ms >= room->state->encounter_ready_at_ms &&
           !room_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE) &&
           !room_has_flag(room, WARREN__ROOM_DEF__FLAG__NO_ENCOUNTERS);
}

/* How many of the player's encounters, from the oldest, have left the cap's window. */
static size_t count_lapsed(const room_t *room, const Warren__PlayerState *state, int64_t now_ms)
{
    int64_t window_ago_ms = now_ms - room_rules(room)->encounters->cap_window_millis;
    size_t lapsed = 0;
    while (lapsed < state->n_encounters_at_ms && state->encounters_at_ms[lapsed] <= window_ago_ms) {
        lapsed++;
    }
    return lapsed;
}

bool respite_is_over_for(const room_t *room, const entity_t *player, int64_t now_ms)
{
    const Warren__EncounterRules *rules = room_rules(room)->encounters;
    const Warren__PlayerState *state = player_state(player);
    size_t count = state->n_encounters_at_ms;
    if (count > 0 && state->encounters_at_ms[count - 1] > now_ms - rules->player_cooldown_millis) {
        return false;
    }
    return count - count_lapsed(room, state, now_ms) < rules->cap;
}

void respite_begin(room_t *room, entity_t *player, step_t *step)
{
    Warren__RoomState *place = room_edit(room);
    int64_t ready_at_ms = step_time_after(step->now_ms, room->def->encounters->cooldown_millis);
    RECORD_SET(place, encounter_ready_at_ms, ready_at_ms);

    Warren__PlayerState *state = player_edit(room, player);
    size_t lapsed = count_lapsed(room, state, step->now_ms);
    size_t kept = state->n_encounters_at_ms - lapsed;
    int64_t *times = g_new(int64_t, kept + 1);
    for (size_t i = 0; i < kept; i++) {
        times[i] = state->encounters_at_ms[lapsed + i];
    }
    times[kept] = step->now_ms;
    g_free(state->encounters_at_ms);
    state->encounters_at_ms = times;
    state->n_encounters_at_ms = kept + 1;
    step->is_durable = true;
}
