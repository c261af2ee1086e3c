#include "actors/encounters/encounters.h"

#include "actors/encounters/encounter_play.h"
#include "actors/encounters/respite.h"
#include "actors/world/commons.h"

/* The room's own stream counts its draws, which would be a write for each line of chat. This one
 * differs with each instant, and within one with each request and move of the player. */
static chance_t chance_of_moment(const room_t *room, const entity_t *player, const step_t *step)
{
    const Warren__PlayerState *state = player_state(player);
    chance_t instant = chance_for(room->state->seed, "encounter", (uint64_t)step->now_ms);
    return chance_for(chance_next(&instant), player->record->id, state->last_request + state->hops);
}

static bool can_meet(const room_t *room, const entity_t *player, const step_t *step)
{
    return entity_is_awake(player) && fighter_state(player)->hp > 0 &&
           respite_is_over_for(room, player, step->now_ms);
}

/* A roll that comes to nothing changes nothing. */
static void roll(room_t *room, entity_t *player, uint32_t percent, step_t *step)
{
    if (!respite_is_over_in(room, step->now_ms) || !can_meet(room, player, step)) {
        return;
    }
    chance_t chance = chance_of_moment(room, player, step);
    if (!chance_hits(&chance, percent)) {
        return;
    }
    encounter_t encounter = encounter_table_roll(room, player, &chance, step);
    if (encounter.count > 0) {
        respite_begin(room, player, step);
        encounter_play(room, player, encounter, &chance, step);
    }
}

static bool counts_time(const room_t *room)
{
    const Warren__EncountersDef *encounters = room->def->encounters;
    return encounters != NULL && encounters->chances->time > 0 && room->awake.length > 0;
}

static void count_time_from_now(room_t *room, const step_t *step)
{
    int64_t every_ms = room_rules(room)->encounters->time_every_millis;
    room->encounter_roll_at_ms = step_time_after(step->now_ms, every_ms);
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (room->def->encounters == NULL || !entity_is_player(being)) {
        return;
    }
    if (room->awake.length == 1) {
        count_time_from_now(room, step);
    }
    if (passage->way != WARREN__PASSAGE__WAY__SLEEP) {
        roll(room, being, room->def->encounters->chances->entry, step);
    }
}

static void on_stir(room_t *room, entity_t *player, stir_t stir, step_t *step)
{
    if (room->def->encounters != NULL) {
        const Warren__EncounterChances *chances = room->def->encounters->chances;
        roll(room, player, stir == STIR_NOISE ? chances->noise : chances->movement, step);
    }
}

/* One roll for the room, so that a crowd meets no more than one player would. */
static void roll_for_time(room_t *room, step_t *step)
{
    entity_list_t awake = entity_list(&room->awake, step);
    entity_list_t ready = {.entities = awake.entities};
    for (size_t i = 0; i < awake.count; i++) {
        if (can_meet(room, awake.entities[i], step)) {
            ready.entities[ready.count++] = awake.entities[i];
        }
    }
    if (ready.count > 0) {
        chance_t chance = chance_for(room->state->seed, "whom", (uint64_t)step->now_ms);
        entity_t *player = ready.entities[chance_below(&chance, ready.count)];
        roll(room, player, room->def->encounters->chances->time, step);
    }
}

static void wake(room_t *room, step_t *step)
{
    if (!counts_time(room)) {
        room->encounter_roll_at_ms = 0;
    } else if (room->encounter_roll_at_ms == 0) {
        count_time_from_now(room, step);
    } else if (step->now_ms >= room->encounter_roll_at_ms) {
        count_time_from_now(room, step);
        roll_for_time(room, step);
    }
}

static int64_t deadline_ms(const room_t *room)
{
    return counts_time(room) ? room->encounter_roll_at_ms : STEP_NEVER;
}

static void on_death(room_t *room, entity_t *victim, entity_t *killer, step_t *step)
{
    const Warren__EncounterRules *rules = room_rules(room)->encounters;
    if (entity_is_creature(victim) && killer != NULL && entity_is_player(killer) &&
        commons_threat(step, room->def->zone) < rules->threat_max) {
        commons_raise_threat(step, room->def->zone, rules->threat_per_kill);
    }
}

const family_t encounters_family = {
    .on_entered = on_entered,
    .on_death = on_death,
    .on_stir = on_stir,
    .wake = wake,
    .deadline_ms = deadline_ms,
};
