#include "actors/combat/vigil.h"

#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/tactics.h"
#include "actors/combat/targets.h"
#include "actors/room/chance.h"
#include "actors/room/travel.h"

/* The creatures that others come to help: of those that fight a player, the longest here. Nobody
 * picks a new fight with a player who has no link, so fights with those do not count. */
typedef struct {
    entity_t *of_all;
    GHashTable *by_encounter;
} leaders_t;

static bool has_any_target(const room_t *room)
{
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        if (fighter_state(link->data)->target != NULL) {
            return true;
        }
    }
    return false;
}

void vigil_refresh(room_t *room, const step_t *step)
{
    if (room_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE)) {
        return;
    }
    bool has_fight = has_any_target(room);
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        const Warren__CreatureDef *def = fighter_template(link->data);
        if (!def->protected_ && (def->aggressive || has_fight)) {
            targets_alert(room, link->data, step);
        }
    }
}

static entity_t *elder_of(entity_t *leader, entity_t *creature)
{
    bool stays = leader != NULL && leader->record->state->placed < creature->record->state->placed;
    return stays ? leader : creature;
}

static void note_if_fighting(leaders_t *leaders, const room_t *room, entity_t *creature)
{
    const entity_t *enemy = entity_target(room, creature);
    if (enemy == NULL || !entity_is_awake(enemy)) {
        return;
    }
    leaders->of_all = elder_of(leaders->of_all, creature);
    char *encounter = creature->record->state->encounter;
    if (encounter != NULL) {
        entity_t *leader = g_hash_table_lookup(leaders->by_encounter, encounter);
        g_hash_table_insert(leaders->by_encounter, encounter, elder_of(leader, creature));
    }
}

static const entity_t *leader_for(const leaders_t *leaders, const entity_t *creature)
{
    if (fighter_template(creature)->assists) {
        return leaders->of_all;
    }
    const char *encounter = creature->record->state->encounter;
    return encounter != NULL ? g_hash_table_lookup(leaders->by_encounter, encounter) : NULL;
}

static entity_t *choose_victim(room_t *room, const leaders_t *leaders, const entity_t *creature)
{
    const entity_t *leader = leader_for(leaders, creature);
    if (leader != NULL) {
        return entity_target(room, leader);
    }
    if (!fighter_template(creature)->aggressive || room->awake.length == 0) {
        return NULL;
    }
    chance_t chance = chance_of_room(room);
    return g_queue_peek_nth(&room->awake, (guint)chance_below(&chance, room->awake.length));
}

/* Returns whether it has attacked. Its victim is caught: the beat was the time to hurry past. */
static bool look_about(room_t *room, const leaders_t *leaders, entity_t *creature, step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, creature);
    RECORD_CLEAR(fighter, next_action_at_ms);
    const Warren__Chase *chase = creature_state(creature)->chase;
    if (fight_is_routed(creature) || chase != NULL || travel_is_waiting(room, creature)) {
        return false;
    }
    entity_t *victim = choose_victim(room, leaders, creature);
    return victim != NULL && targets_open_fight(room, creature, victim, true, step);
}

static entity_list_t list_due(const room_t *room, step_t *step)
{
    entity_list_t due = {.entities = step_list(step, room->creatures.length)};
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        entity_t *creature = link->data;
        if (fighter_state(creature)->target == NULL &&
            step->now_ms >= tactics_due_at_ms(creature)) {
            due.entities[due.count++] = creature;
        }
    }
    return due;
}

void vigil_look_about(room_t *room, step_t *step)
{
    entity_list_t due = list_due(room, step);
    if (due.count == 0) {
        return;
    }
    leaders_t leaders = {.by_encounter = g_hash_table_new(g_str_hash, g_str_equal)};
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        note_if_fighting(&leaders, room, link->data);
    }
    bool has_new_fight = false;
    for (size_t i = 0; i < due.count; i++) {
        if (look_about(room, &leaders, due.entities[i], step)) {
            note_if_fighting(&leaders, room, due.entities[i]);
            has_new_fight = true;
        }
    }
    g_hash_table_unref(leaders.by_encounter);
    if (has_new_fight) {
        targets_alert_all(room, step);
    }
}
