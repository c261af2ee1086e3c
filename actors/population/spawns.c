#include "actors/population/spawns.h"

#include "actors/population/creature.h"
#include "actors/variables/condition.h"

#include <string.h>

static size_t find_state(const room_t *room, const char *id)
{
    size_t index = 0;
    while (index < room->state->n_spawns && strcmp(room->state->spawns[index]->id, id) != 0) {
        index++;
    }
    return index;
}

const Warren__SpawnState *spawns_state(const room_t *room, const char *id)
{
    size_t index = find_state(room, id);
    return index < room->state->n_spawns ? room->state->spawns[index] : NULL;
}

static Warren__SpawnState *edit_state(room_t *room, const char *id)
{
    Warren__RoomState *state = room_edit(room);
    size_t index = find_state(room, id);
    if (index < state->n_spawns) {
        return state->spawns[index];
    }
    Warren__SpawnState fresh = WARREN__SPAWN_STATE__INIT;
    fresh.id = (char *)id;
    return RECORD_APPEND(state, spawns, &fresh);
}

static size_t free_places(const room_t *room, const Warren__SpawnDef *spawn)
{
    const Warren__SpawnState *state = spawns_state(room, spawn->id);
    size_t alive = state != NULL ? state->n_alive : 0;
    return alive < spawn->max_alive ? spawn->max_alive - alive : 0;
}

/* Starts the cooldown. The stream depends on nothing but the seed and the group's own rolls. */
static chance_t begin_roll(room_t *room, const Warren__SpawnDef *spawn, step_t *step)
{
    Warren__SpawnState *state = edit_state(room, spawn->id);
    RECORD_SET(state, next_spawn_at_ms, step_time_after(step->now_ms, spawn->cooldown_millis));
    RECORD_SET(state, rolls, state->rolls + 1);
    step->is_durable = true;
    return chance_for(room->state->seed, spawn->id, state->rolls);
}

static entity_t *spawn_one(room_t *room, const Warren__SpawnDef *spawn, chance_t *chance,
                           step_t *step)
{
    Warren__SpawnState *state = edit_state(room, spawn->id);
    RECORD_SET(state, last_spawn_at_ms, step->now_ms);
    RECORD_SET(state, max_alive, spawn->max_alive);
    const Warren__CreatureDef *def = world_creature(room->world, spawn->creature);
    return creature_make(room, def, (origin_t){.spawn = spawn}, chance, step);
}

static bool is_due(const room_t *room, const Warren__SpawnDef *spawn, step_t *step)
{
    const Warren__SpawnState *state = spawns_state(room, spawn->id);
    return (state == NULL || step->now_ms >= state->next_spawn_at_ms) &&
           free_places(room, spawn) > 0 && condition_holds(spawn->when, room, NULL, step);
}

void spawns_refresh(room_t *room, step_t *step)
{
    for (size_t i = 0; i < room->def->n_spawns; i++) {
        const Warren__SpawnDef *spawn = room->def->spawns[i];
        if (!is_due(room, spawn, step)) {
            continue;
        }
        chance_t chance = begin_roll(room, spawn, step);
        size_t places = free_places(room, spawn);
        size_t count = chance_hits(&chance, spawn->chance) ? MIN(spawn->at_once, places) : 0;
        for (size_t j = 0; j < count; j++) {
            spawn_one(room, spawn, &chance, step);
        }
    }
}

entity_t *spawns_force(room_t *room, const Warren__SpawnDef *spawn, step_t *step)
{
    if (free_places(room, spawn) == 0 || room->creatures.length >= ROOM_CREATURES_MAX) {
        return NULL;
    }
    chance_t chance = begin_roll(room, spawn, step);
    return spawn_one(room, spawn, &chance, step);
}

void spawns_rewind(room_t *room)
{
    Warren__RoomState *state = room_edit(room);
    for (size_t i = state->n_spawns; i-- > 0;) {
        Warren__SpawnState *group = state->spawns[i];
        RECORD_CLEAR(group, next_spawn_at_ms);
        RECORD_CLEAR(group, rolls);
        if (group->n_alive == 0) {
            RECORD_REMOVE(state, spawns, i);
        }
    }
}

void spawns_enrol(room_t *room, const Warren__SpawnDef *spawn, const entity_t *creature)
{
    Warren__SpawnState *state = edit_state(room, spawn->id);
    record_append_text(&state->alive, &state->n_alive, creature->record->id);
}

void spawns_vacate(room_t *room, const Warren__Vacancy *vacancy)
{
    const Warren__SpawnState *known = spawns_state(room, vacancy->spawn);
    if (known == NULL) {
        return;
    }
    size_t place = record_find_text(known->alive, known->n_alive, vacancy->creature);
    if (place == known->n_alive) {
        return;
    }
    Warren__SpawnState *state = edit_state(room, vacancy->spawn);
    record_remove_text(state->alive, &state->n_alive, place);
    if (vacancy->was_cleared) {
        RECORD_CLEAR(state, next_spawn_at_ms);
    }
    if (state->n_alive == 0 && !room->state->has_seed) {
        RECORD_REMOVE(room->state, spawns, find_state(room, vacancy->spawn));
    }
}
