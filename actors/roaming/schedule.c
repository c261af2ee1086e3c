#include "actors/roaming/schedule.h"

#include "actors/population/creature.h"
#include "actors/population/spawns.h"
#include "actors/roaming/chase.h"
#include "actors/roaming/roll_call.h"
#include "actors/room/travel.h"
#include "actors/room/window.h"
#include "actors/world/commons.h"
#include "content/daytime.h"

#include <string.h>

enum {
    CLOCK_TICK_MS = 1000,
    /* Before one that has come out of hours goes on. Two rooms whose clocks disagree pass it back
     * and forth no faster than this. */
    STOPOVER_MS = 500,
};

typedef struct {
    const char *room;
    int64_t began_at_minute; /* Of the world's clock. */
} block_t;

static block_t block_now(const Warren__SpawnDef *spawn, const step_t *step)
{
    uint32_t minute = commons_minute(step);
    const Warren__ScheduleBlockDef *block = spawn->schedule[spawn->n_schedule - 1];
    for (size_t i = 0; i < spawn->n_schedule && daytime_of(spawn->schedule[i]->from) <= minute;
         i++) {
        block = spawn->schedule[i];
    }
    uint32_t age = (minute + MINUTES_PER_DAY - daytime_of(block->from)) % MINUTES_PER_DAY;
    return (block_t){block->room, commons_clock_s(step) / COMMONS_SECONDS_PER_MINUTE - age};
}

/* NULL unless the creature keeps a schedule. */
static const Warren__SpawnDef *group_of(const room_t *room, const entity_t *creature)
{
    const spawn_site_t *site = creature_spawn_site(room, creature);
    return site != NULL && site->def->n_schedule > 0 ? site->def : NULL;
}

/* The other room in which a creature is due, or NULL. */
static const char *due_elsewhere(const room_t *room, const entity_t *creature, const step_t *step)
{
    const Warren__SpawnDef *spawn = chase_of(creature) == NULL ? group_of(room, creature) : NULL;
    const char *due_in = spawn != NULL ? block_now(spawn, step).room : NULL;
    return due_in != NULL && strcmp(due_in, room->id) != 0 ? due_in : NULL;
}

static entity_t *find_npc(const room_t *room, const Warren__SpawnDef *spawn)
{
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        if (g_strcmp0(creature_state(link->data)->spawn, spawn->id) == 0 &&
            group_of(room, link->data) == spawn) {
            return link->data;
        }
    }
    return NULL;
}

/* Gives the room that it was sent to, or NULL if it stays. */
static const char *send_on(room_t *room, entity_t *creature, step_t *step)
{
    const char *due_in = due_elsewhere(room, creature, step);
    bool is_detained =
        room_is_occupied(room) && step->now_ms < creature_state(creature)->move_at_ms;
    if (due_in == NULL || is_detained) {
        return NULL;
    }
    if (step->is_congested || entity_is_in_a_fight(room, creature)) {
        chase_think_at(room, creature, step->now_ms + CLOCK_TICK_MS);
        return NULL;
    }
    Warren__CreatureState *state = creature_edit(room, creature);
    RECORD_CLEAR(state, move_at_ms);
    travel_send(room, creature, due_in, step);
    return due_in;
}

void schedule_think(room_t *room, entity_t *creature, step_t *step)
{
    Warren__CreatureState *state = creature_edit(room, creature);
    RECORD_CLEAR(state, move_at_ms);
    send_on(room, creature, step);
}

void schedule_on_arrival(room_t *room, entity_t *creature, const passage_t *passage, step_t *step)
{
    const Warren__SpawnDef *spawn = group_of(room, creature);
    if (spawn == NULL) {
        return;
    }
    roll_call_on_arrival(room, spawn, step);
    if (due_elsewhere(room, creature, step) != NULL) {
        bool is_new = passage->way == WARREN__PASSAGE__WAY__SLEEP;
        chase_think_at(room, creature, step->now_ms + (is_new ? 0 : STOPOVER_MS));
    }
}

static bool is_alive(const room_t *home, const Warren__SpawnDef *spawn)
{
    const Warren__SpawnState *state = spawns_state(home, spawn->id);
    return state != NULL && state->n_alive > 0;
}

void schedule_summon(room_t *room, step_t *step)
{
    size_t count = 0;
    const spawn_site_t *const *sites = world_scheduled_in(room->world, room->id, &count);
    for (size_t i = 0; i < count; i++) {
        const Warren__SpawnDef *spawn = sites[i]->def;
        block_t block = block_now(spawn, step);
        bool is_known_dead = sites[i]->home == room->def && !is_alive(room, spawn);
        if (strcmp(block.room, room->id) == 0 && !is_known_dead && find_npc(room, spawn) == NULL) {
            roll_call_open(room, sites[i], block.began_at_minute, step);
        }
    }
}

void schedule_resolve(room_t *room, step_t *step)
{
    entity_list_t creatures = entity_list(&room->creatures, step);
    for (size_t i = 0; i < creatures.count; i++) {
        if (!creatures.entities[i]->is_gone) {
            send_on(room, creatures.entities[i], step);
        }
    }
    schedule_summon(room, step);
}

/* The refresh sends a new NPC on its way, too. */
static bool spawn_if_due(room_t *home, const Warren__SpawnDef *spawn, step_t *step)
{
    if (is_alive(home, spawn)) {
        return false;
    }
    window_refresh(home, step);
    return is_alive(home, spawn);
}

void schedule_on_summons(room_t *room, const char *caller, const spawn_site_t *site, step_t *step)
{
    bool has_spawned = site->home == room->def && spawn_if_due(room, site->def, step);
    entity_t *npc = find_npc(room, site->def);
    const char *sent_to = NULL;
    if (npc != NULL) {
        sent_to = send_on(room, npc, step);
    } else if (has_spawned) {
        sent_to = block_now(site->def, step).room;
    }
    if (g_strcmp0(sent_to, caller) != 0) {
        roll_call_decline(caller, site->def, step);
    }
}

int64_t schedule_deadline_ms(const room_t *room)
{
    size_t count = 0;
    if (room_is_occupied(room)) {
        world_scheduled_in(room->world, room->id, &count);
    }
    return count > 0 ? room->schedules_at_ms : STEP_NEVER;
}

void schedule_wake(room_t *room, step_t *step)
{
    if (step->now_ms >= schedule_deadline_ms(room)) {
        room->schedules_at_ms = (step->now_ms / CLOCK_TICK_MS + 1) * CLOCK_TICK_MS;
        schedule_resolve(room, step);
    }
}
