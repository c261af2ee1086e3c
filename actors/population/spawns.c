#include "actors/population/spawns.h"

#include "actors/population/creature.h"
#include "actors/variables/condition.h"

#include <string.h>

/* The group's place in the room's list, or the list's length. It looks from the end, as that is
 * where a group that has just been added is. */
static size_t find_state(const room_t *room, const char *id)
{
    for (size_t place = room->state->n_spawns; place-- > 0;) {
        if (strcmp(room->state->spawns[place]->id, id) == 0) {
            return place;
        }
    }
    return room->state->n_spawns;
}

static const Warren__SpawnState *state_at(const room_t *room, size_t place)
{
    return place < room->state->n_spawns ? room->state->spawns[place] : NULL;
}

const Warren__SpawnState *spawns_state(const room_t *room, const char *id)
{
    return state_at(room, find_state(room, id));
}

void spawns_index_clear(spawns_index_t *index)
{
    g_clear_pointer(&index->places, g_hash_table_unref);
}

/* As find_state. It first takes in the groups that have been added since it was last used. */
static size_t find_indexed(const room_t *room, spawns_index_t *index, const char *id)
{
    if (index->places == NULL) {
        index->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    for (; index->count < room->state->n_spawns; index->count++) {
        g_hash_table_insert(index->places, g_strdup(room->state->spawns[index->count]->id),
                            GSIZE_TO_POINTER(index->count));
    }
    void *place = NULL;
    bool is_known = g_hash_table_lookup_extended(index->places, id, NULL, &place);
    return is_known ? GPOINTER_TO_SIZE(place) : room->state->n_spawns;
}

const Warren__SpawnState *spawns_look_up(const room_t *room, spawns_index_t *index, const char *id)
{
    return state_at(room, find_indexed(room, index, id));
}

/* It adds the group if `place` is past the last. */
static Warren__SpawnState *edit_at(room_t *room, size_t place, const char *id)
{
    Warren__RoomState *state = room_edit(room);
    if (place < state->n_spawns) {
        return state->spawns[place];
    }
    Warren__SpawnState fresh = WARREN__SPAWN_STATE__INIT;
    fresh.id = (char *)id;
    return RECORD_APPEND(state, spawns, &fresh);
}

static Warren__SpawnState *edit_state(room_t *room, const char *id)
{
    return edit_at(room, find_state(room, id), id);
}

static size_t free_places(const Warren__SpawnState *state, const Warren__SpawnDef *spawn)
{
    size_t alive = state != NULL ? state->n_alive : 0;
    return alive < spawn->max_alive ? spawn->max_alive - alive : 0;
}

/* Starts the cooldown. The stream depends on nothing but the seed and the group's own rolls. */
static chance_t begin_roll(room_t *room, const Warren__SpawnDef *spawn, size_t place, step_t *step)
{
    Warren__SpawnState *state = edit_at(room, place, spawn->id);
    RECORD_SET(state, next_spawn_at_ms, step_time_after(step->now_ms, spawn->cooldown_millis));
    RECORD_SET(state, rolls, state->rolls + 1);
    step->is_durable = true;
    return chance_for(room->state->seed, spawn->id, state->rolls);
}

static entity_t *spawn_one(room_t *room, const Warren__SpawnDef *spawn, size_t place,
                           chance_t *chance, step_t *step)
{
    Warren__SpawnState *state = edit_at(room, place, spawn->id);
    RECORD_SET(state, last_spawn_at_ms, step->now_ms);
    RECORD_SET(state, max_alive, spawn->max_alive);
    const Warren__CreatureDef *def = world_creature(room->world, spawn->creature);
    return creature_make(room, def, (origin_t){.spawn = spawn}, chance, step);
}

static void spawn_if_due(room_t *room, const Warren__SpawnDef *spawn, size_t place, step_t *step)
{
    const Warren__SpawnState *state = state_at(room, place);
    size_t places = free_places(state, spawn);
    if ((state != NULL && step->now_ms < state->next_spawn_at_ms) || places == 0 ||
        !condition_holds(spawn->when, room, NULL, step)) {
        return;
    }
    chance_t chance = begin_roll(room, spawn, place, step);
    size_t count = chance_hits(&chance, spawn->chance) ? MIN(spawn->at_once, places) : 0;
    for (size_t i = 0; i < count; i++) {
        spawn_one(room, spawn, place, &chance, step);
    }
}

void spawns_refresh(room_t *room, step_t *step)
{
    g_auto(spawns_index_t) index = {0};
    for (size_t i = 0; i < room->def->n_spawns; i++) {
        const Warren__SpawnDef *spawn = room->def->spawns[i];
        spawn_if_due(room, spawn, find_indexed(room, &index, spawn->id), step);
    }
}

entity_t *spawns_force(room_t *room, const Warren__SpawnDef *spawn, step_t *step)
{
    size_t place = find_state(room, spawn->id);
    if (free_places(state_at(room, place), spawn) == 0 ||
        room->creatures.length >= ROOM_CREATURES_MAX) {
        return NULL;
    }
    chance_t chance = begin_roll(room, spawn, place, step);
    return spawn_one(room, spawn, place, &chance, step);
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
