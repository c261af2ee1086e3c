#include "actors/roaming/roaming.h"

#include "actors/roaming/chase.h"
#include "actors/roaming/flight.h"
#include "actors/roaming/pursuit.h"
#include "actors/roaming/roll_call.h"
#include "actors/roaming/schedule.h"
#include "actors/roaming/trail.h"
#include "actors/roaming/wander.h"
#include "actors/room/travel.h"
#include "messages/address.h"

enum {
    DETAINED_MS = 5000
};

void roaming_detain(room_t *room, entity_t *creature, const step_t *step)
{
    int64_t until_ms = step->now_ms + DETAINED_MS;
    if (chase_of(creature) == NULL && creature_state(creature)->move_at_ms < until_ms) {
        travel_cancel(room, creature);
        chase_think_at(room, creature, until_ms);
    }
}

static void refresh(room_t *room, step_t *step)
{
    schedule_resolve(room, step);
    wander_refresh(room, step);
}

static bool bars_entry(const room_t *room, const Warren__Knock *knock)
{
    return (knock->is_hostile && room_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE)) ||
           (knock->is_pursuing && room_has_flag(room, WARREN__ROOM_DEF__FLAG__NO_PURSUIT)) ||
           (knock->is_straying && room_has_flag(room, WARREN__ROOM_DEF__FLAG__NO_WANDER));
}

static bool delays_entry(room_t *room, step_t *step)
{
    schedule_summon(room, step);
    return roll_call_is_open(room);
}

static void on_turned_away(room_t *room, entity_t *being, Warren__Code code, step_t *step)
{
    const Warren__Chase *chase = entity_is_creature(being) ? chase_of(being) : NULL;
    if (chase != NULL && chase->quarry != NULL) {
        pursuit_on_turned_away(room, being, code, step);
    }
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (entity_is_player(being)) {
        pursuit_on_player_entered(room, being, step);
        return;
    }
    if (chase_of(being) != NULL) {
        chase_on_arrival(room, being, step);
        pursuit_on_arrival(room, being, step);
    }
    if (chase_of(being) == NULL && wander_of(being) != NULL) {
        wander_rest(room, being, step);
    }
    schedule_on_arrival(room, being, passage, step);
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (entity_is_creature(being)) {
        chase_on_departure(room, being, passage);
    } else if (passage->way == WARREN__PASSAGE__WAY__WALK && passage->exit != NULL) {
        pursuit_on_flight(room, being, passage->exit, step);
    } else {
        pursuit_call_off(room, being);
    }
}

static void on_death(room_t *room, entity_t *victim, entity_t *killer G_GNUC_UNUSED,
                     step_t *step G_GNUC_UNUSED)
{
    if (entity_is_player(victim)) {
        pursuit_call_off(room, victim);
    }
}

static int64_t chase_due_ms(const entity_t *creature)
{
    const Warren__CreatureState *state = creature_state(creature);
    return state->chase->quarry != NULL ? MIN(state->move_at_ms, state->chase->ends_at_ms)
                                        : state->move_at_ms;
}

/* When a creature next needs `think`, which always leaves this later or makes progress. */
static int64_t due_ms(const room_t *room, const entity_t *creature)
{
    const Warren__CreatureState *state = creature_state(creature);
    if (state->chase != NULL) {
        return chase_due_ms(creature);
    }
    if (flight_is_wanted(room, creature)) {
        return 0;
    }
    if (wander_of(creature) != NULL) {
        return room_is_occupied(room) ? state->move_at_ms : STEP_NEVER;
    }
    return state->has_move_at_ms ? state->move_at_ms : STEP_NEVER;
}

static void think_of_chase(room_t *room, entity_t *creature, step_t *step)
{
    const Warren__Chase *chase = chase_of(creature);
    travel_cancel(room, creature);
    if (chase->quarry != NULL) {
        pursuit_think(room, creature, step);
    } else if (step->now_ms < chase->ends_at_ms) {
        flight_think(room, creature, step);
    } else {
        chase_head_back(room, creature, step);
    }
}

static void think(room_t *room, entity_t *creature, step_t *step)
{
    if (chase_of(creature) != NULL) {
        think_of_chase(room, creature, step);
    } else if (flight_is_wanted(room, creature)) {
        flight_begin(room, creature, step);
    } else if (wander_of(creature) != NULL) {
        wander_think(room, creature, step);
    } else {
        schedule_think(room, creature, step);
    }
}

static void wake(room_t *room, step_t *step)
{
    trail_fade(room, step->now_ms);
    entity_list_t creatures = entity_list(&room->creatures, step);
    for (size_t i = 0; i < creatures.count; i++) {
        entity_t *creature = creatures.entities[i];
        if (!creature->is_gone && step->now_ms >= due_ms(room, creature)) {
            think(room, creature, step);
        }
    }
    schedule_wake(room, step);
    roll_call_wake(room, step);
}

static int64_t deadline_ms(const room_t *room)
{
    int64_t schedule_ms = schedule_deadline_ms(room);
    int64_t roll_call_ms = roll_call_deadline_ms(room);
    int64_t first_ms = MIN(schedule_ms, roll_call_ms);
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        int64_t own_ms = due_ms(room, link->data);
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

static int64_t alarm_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        int64_t own_ms = chase_of(link->data) != NULL ? chase_due_ms(link->data) : STEP_NEVER;
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

static void answer_summons(room_t *room, const char *caller, const char *spawn_id, step_t *step)
{
    const spawn_site_t *site = world_spawn(room->world, spawn_id);
    if (site != NULL && site->def->n_schedule > 0) {
        schedule_on_summons(room, caller, site, step);
    } else if (site != NULL) {
        wander_on_summons(room, site, step);
    }
}

static bool receive(room_t *room, const Warren__Envelope *envelope, step_t *step)
{
    const char *sender = address_room_id(envelope->from);
    if (sender != NULL && envelope->body_case == WARREN__ENVELOPE__BODY_SUMMONS) {
        answer_summons(room, sender, envelope->summons, step);
        return true;
    }
    if (sender != NULL && envelope->body_case == WARREN__ENVELOPE__BODY_NO_SHOW) {
        roll_call_on_no_show(room, sender, envelope->no_show, step);
        return true;
    }
    return false;
}

const family_t roaming_family = {
    .refresh = refresh,
    .bars_entry = bars_entry,
    .delays_entry = delays_entry,
    .on_turned_away = on_turned_away,
    .on_entered = on_entered,
    .on_leaving = on_leaving,
    .on_death = on_death,
    .wake = wake,
    .deadline_ms = deadline_ms,
    .alarm_ms = alarm_ms,
    .receive = receive,
};
