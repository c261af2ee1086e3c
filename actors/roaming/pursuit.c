#include "actors/roaming/pursuit.h"

#include "actors/combat/fight.h"
#include "actors/roaming/chase.h"
#include "actors/roaming/flight.h"
#include "actors/roaming/trail.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"

enum {
    GLANCE_EVERY_MS = 1000 /* While it fights, or cannot move. */
};

static bool is_hunted(const entity_t *player, const step_t *step)
{
    return step->now_ms < player_state(player)->hunted_until_ms;
}

static bool is_after(const entity_t *creature, const entity_t *player)
{
    const Warren__Chase *chase = chase_of(creature);
    return chase != NULL && g_strcmp0(chase->quarry, player->record->id) == 0;
}

/* 0 for one that does not pursue, or whose template has left the world. */
static uint32_t leash_radius(const entity_t *creature)
{
    const Warren__CreatureDef *def = creature->creature;
    bool pursues = def != NULL && def->pursuit->mode != WARREN__PURSUIT_DEF__MODE__NONE;
    return pursues ? def->pursuit->leash_radius : 0;
}

static bool is_within_leash(const entity_t *creature, const Warren__ExitDef *exit)
{
    const Warren__Chase *chase = chase_of(creature);
    return chase->n_path < leash_radius(creature) ||
           record_find_text(chase->path, chase->n_path, exit->to) < chase->n_path;
}

static void set_quarry(room_t *room, entity_t *creature, entity_t *player)
{
    Warren__Chase *chase = creature_edit(room, creature)->chase;
    record_set_text(&chase->quarry, player->record->id);
    Warren__PlayerState *state = player_edit(room, player);
    RECORD_SET(state, hunted_until_ms, MAX(state->hunted_until_ms, chase->ends_at_ms));
}

static bool takes_up_chase(const entity_t *creature, const entity_t *player)
{
    const Warren__Chase *chase = chase_of(creature);
    return g_strcmp0(fighter_state(creature)->target, player->record->id) == 0 &&
           leash_radius(creature) > 0 && (chase == NULL || chase->quarry != NULL) &&
           !fight_is_routed(creature);
}

void pursuit_on_flight(room_t *room, entity_t *player, const Warren__ExitDef *exit, step_t *step)
{
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        entity_t *creature = link->data;
        if (takes_up_chase(creature, player)) {
            if (chase_of(creature) == NULL) {
                int64_t lasts_ms = creature->creature->pursuit->leash_time_millis;
                chase_begin(room, creature, step_time_after(step->now_ms, lasts_ms));
            }
            set_quarry(room, creature, player);
        }
        if (is_after(creature, player)) {
            travel_cancel(room, creature);
            chase_pause(room, creature, step);
        }
    }
    if (is_hunted(player, step)) {
        trail_leave(room, player, exit, step);
    } else {
        pursuit_call_off(room, player);
    }
}

void pursuit_call_off(room_t *room, entity_t *player)
{
    if (player_state(player)->has_hunted_until_ms) {
        Warren__PlayerState *state = player_edit(room, player);
        RECORD_CLEAR(state, hunted_until_ms);
    }
}

static void give_up(room_t *room, entity_t *creature, step_t *step)
{
    Warren__Chase *chase = creature_edit(room, creature)->chase;
    record_set_text(&chase->quarry, NULL);
    chase->ends_at_ms = MIN(chase->ends_at_ms, step->now_ms);
    if (chase->n_path > 0) {
        fight_stop(room, creature, step);
    }
    story_t story = {.kind = "give_up", .pattern = "$A gives up the chase.", .actor = creature};
    story_tell(room, &story, step);
    chase_head_back(room, creature, step);
}

/* Back in its leash room it has no more need of a leash. */
static void stand_and_fight(room_t *room, entity_t *creature, entity_t *player, step_t *step)
{
    travel_cancel(room, creature);
    if (chase_of(creature)->n_path == 0) {
        chase_end(room, creature);
    } else {
        chase_think_at(room, creature, step->now_ms + GLANCE_EVERY_MS);
    }
    if (entity_target(room, creature) == NULL) {
        fight_start(room, creature, player, step);
    }
}

/* Its quarry, if it is here and the hunt is still on; or NULL. */
static entity_t *quarry_at_hand(const room_t *room, const entity_t *creature, const step_t *step)
{
    const Warren__Chase *chase = chase_of(creature);
    if (chase == NULL || step->now_ms >= chase->ends_at_ms) {
        return NULL;
    }
    entity_t *quarry = room_player(room, chase->quarry);
    return entity_is_present(quarry) && is_hunted(quarry, step) ? quarry : NULL;
}

void pursuit_on_arrival(room_t *room, entity_t *creature, step_t *step)
{
    entity_t *quarry = quarry_at_hand(room, creature, step);
    if (quarry != NULL) {
        stand_and_fight(room, creature, quarry, step);
    }
}

void pursuit_on_player_entered(room_t *room, entity_t *player, step_t *step)
{
    trail_erase(room, player->record->id);
    if (!is_hunted(player, step)) {
        return;
    }
    entity_list_t creatures = entity_list(&room->creatures, step);
    for (size_t i = 0; i < creatures.count; i++) {
        if (!creatures.entities[i]->is_gone && is_after(creatures.entities[i], player)) {
            pursuit_on_arrival(room, creatures.entities[i], step);
        }
    }
}

/* It can follow no further. If another player fights it here, that one will do. */
static void lose_quarry(room_t *room, entity_t *creature, step_t *step)
{
    entity_t *foe = entity_target(room, creature);
    if (foe != NULL && entity_is_player(foe)) {
        set_quarry(room, creature, foe);
        stand_and_fight(room, creature, foe, step);
    } else {
        give_up(room, creature, step);
    }
}

void pursuit_think(room_t *room, entity_t *creature, step_t *step)
{
    const Warren__Chase *chase = chase_of(creature);
    entity_t *quarry = quarry_at_hand(room, creature, step);
    const Warren__ExitDef *exit = trail_exit(room, chase->quarry, step->now_ms);
    bool has_had_enough =
        quarry != NULL ? flight_is_wanted(room, creature) : fight_is_routed(creature);
    if (step->now_ms >= chase->ends_at_ms || has_had_enough) {
        give_up(room, creature, step);
    } else if (quarry != NULL) {
        stand_and_fight(room, creature, quarry, step);
    } else if (exit == NULL || !is_within_leash(creature, exit)) {
        lose_quarry(room, creature, step);
    } else {
        chase_think_at(room, creature, step->now_ms + CHASE_RETRY_MS);
        travel_walk(room, creature, exit, NULL, step);
    }
}

void pursuit_on_turned_away(room_t *room, entity_t *creature, Warren__Code code, step_t *step)
{
    if (code == WARREN__CODE__NOT_ALLOWED && !fight_is_held(room, creature)) {
        lose_quarry(room, creature, step);
    } else {
        chase_think_at(room, creature, step->now_ms + GLANCE_EVERY_MS);
    }
}
