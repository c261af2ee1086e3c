#include "actors/roaming/wander.h"

#include "actors/population/creature.h"
#include "actors/population/spawns.h"
#include "actors/roaming/chase.h"
#include "actors/roaming/exits.h"
#include "actors/roaming/roll_call.h"
#include "actors/room/direction.h"
#include "actors/room/travel.h"
#include "content/room_flags.h"

#include <string.h>

/* Where one creature may stroll. */
typedef struct {
    const Warren__CreatureDef *def;
    const Warren__RoomDef *home;
    GHashTable *near; /* The rooms within its radius. NULL if it has none. */
} range_t;

const Warren__WanderDef *wander_of(const entity_t *creature)
{
    return creature->creature != NULL ? creature->creature->wander : NULL;
}

/* From half to one and a half times its period, so that creatures do not move in step. */
void wander_rest(room_t *room, entity_t *creature, const step_t *step)
{
    int64_t every_ms = wander_of(creature)->every_millis;
    chance_t chance = chance_for(creature_state(creature)->seed, "rest", (uint64_t)step->now_ms);
    int64_t spread_ms = (int64_t)chance_below(&chance, (uint64_t)every_ms);
    int64_t usual_ms = step_time_after(step->now_ms, every_ms);
    chase_think_at(room, creature,
                   usual_ms == STEP_NEVER ? STEP_NEVER : usual_ms - every_ms / 2 + spread_ms);
}

static bool is_in_range(const Warren__RoomDef *room, const void *context)
{
    const range_t *range = context;
    if (room == range->home) {
        return true;
    }
    return !room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__NO_WANDER) &&
           !(range->def->aggressive && room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE)) &&
           (range->def->wander->leaves_zone || strcmp(room->zone, range->home->zone) == 0) &&
           (range->near == NULL || g_hash_table_contains(range->near, room));
}

/* Breadth first from home, through the rooms that it may enter. The caller owns the result. */
static GHashTable *rooms_within_radius(const world_t *world, const range_t *range)
{
    GHashTable *near = g_hash_table_new(NULL, NULL);
    const Warren__RoomDef *found[WANDER_RANGE_MAX] = {range->home};
    size_t count = 1;
    size_t searched = 0;
    g_hash_table_add(near, (void *)range->home);
    for (uint32_t distance = 0; distance < range->def->wander->radius; distance++) {
        for (size_t ring_end = count; searched < ring_end; searched++) {
            const Warren__RoomDef *room = found[searched];
            for (size_t i = 0; i < room->n_exits && count < WANDER_RANGE_MAX; i++) {
                const char *to = room->exits[i]->to;
                const Warren__RoomDef *next = to != NULL ? world_room(world, to) : NULL;
                if (next != NULL && is_in_range(next, range) &&
                    g_hash_table_add(near, (void *)next)) {
                    found[count++] = next;
                }
            }
        }
    }
    return near;
}

void wander_think(room_t *room, entity_t *creature, step_t *step)
{
    bool has_rested = creature_state(creature)->has_move_at_ms;
    range_t range = {.def = creature->creature,
                     .home = world_room(room->world, creature_state(creature)->home)};
    wander_rest(room, creature, step);
    if (!has_rested || range.home == NULL || travel_is_waiting(room, creature) ||
        entity_is_in_a_fight(room, creature)) {
        return;
    }
    g_autoptr(GHashTable) near =
        range.def->wander->has_radius ? rooms_within_radius(room->world, &range) : NULL;
    range.near = near;
    const Warren__ExitDef *exit = exits_pick(room, creature, is_in_range, &range, step);
    if (exit != NULL) {
        travel_walk(room, creature, exit, NULL, step);
    }
}

static bool is_restless(const entity_t *creature, const step_t *step)
{
    return wander_of(creature) != NULL && chase_of(creature) == NULL &&
           step->now_ms >= creature_state(creature)->move_at_ms;
}

static bool has_wanderers_away(const room_t *room, spawns_index_t *index,
                               const Warren__SpawnDef *spawn)
{
    if (world_creature(room->world, spawn->creature)->wander == NULL) {
        return false;
    }
    const Warren__SpawnState *state = spawns_look_up(room, index, spawn->id);
    for (size_t i = 0; state != NULL && i < state->n_alive; i++) {
        if (room_entity(room, state->alive[i]) == NULL) {
            return true;
        }
    }
    return false;
}

static void beckon(room_t *room, step_t *step)
{
    g_auto(spawns_index_t) index = {0};
    for (size_t i = 0; i < room->def->n_spawns; i++) {
        const Warren__SpawnDef *spawn = room->def->spawns[i];
        if (has_wanderers_away(room, &index, spawn)) {
            roll_call_beckon(room, spawn, step);
        }
    }
}

/* Those whose time passed in an empty room would otherwise all leave as a player comes in. */
void wander_refresh(room_t *room, step_t *step)
{
    if (room_is_occupied(room)) {
        beckon(room, step);
        return;
    }
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        if (is_restless(link->data, step)) {
            wander_rest(room, link->data, step);
        }
    }
}

void wander_on_summons(room_t *room, const spawn_site_t *site, step_t *step)
{
    const Warren__ExitDef *exit = direction_exit_to(room->def, site->home->id);
    if (exit == NULL || room_is_occupied(room)) {
        return;
    }
    entity_list_t creatures = entity_list(&room->creatures, step);
    for (size_t i = 0; i < creatures.count; i++) {
        entity_t *creature = creatures.entities[i];
        if (is_restless(creature, step) && creature_spawn_site(room, creature) == site &&
            !travel_is_waiting(room, creature)) {
            wander_rest(room, creature, step);
            travel_walk(room, creature, exit, NULL, step);
        }
    }
}
