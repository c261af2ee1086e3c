#include "actors/combat/combat.h"

#include "actors/combat/death.h"
#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/statuses.h"
#include "actors/combat/tactics.h"
#include "actors/combat/targets.h"
#include "actors/combat/vigil.h"
#include "actors/combat/wounds.h"
#include "actors/room/story.h"

enum {
    BREATHER_MAX_MS = 5000
};

/* It reuses the list. */
static void let_rest(room_t *room, entity_list_t beings, step_t *step)
{
    entity_list_t changed = {.entities = beings.entities};
    for (size_t i = 0; i < beings.count; i++) {
        if (entity_is_present(beings.entities[i]) && wounds_rest(room, beings.entities[i], step)) {
            changed.entities[changed.count++] = beings.entities[i];
        }
    }
    if (changed.count > 0) {
        story_tell(room, &(story_t){.kind = "vitals", .others = changed}, step);
    }
}

static void refresh(room_t *room, step_t *step)
{
    let_rest(room, entity_list(&room->creatures, step), step);
    vigil_refresh(room, step);
}

static const char *bars_walking(const room_t *room, const entity_t *being,
                                step_t *step G_GNUC_UNUSED)
{
    if (fighter_is_pinned(room->world, being)) {
        return "You are pinned, and cannot move.";
    }
    return fighter_is_staggered(room->world, being) ? "You are staggered, and cannot move." : NULL;
}

static const char *bars_exit(const room_t *room, const entity_t *being,
                             const Warren__ExitDef *exit G_GNUC_UNUSED, step_t *step G_GNUC_UNUSED)
{
    if (fighter_state(being)->hp == 0) {
        return "You are too badly hurt to move.";
    }
    if (room_is_occupied(room) && fighter_is_pinned(room->world, being)) {
        return "You are pinned, and cannot leave.";
    }
    if (entity_is_player(being)) {
        return entity_target(room, being) != NULL
                   ? "You are in a fight. You must disengage before you can leave."
                   : NULL;
    }
    bool may_go = creature_state(being)->chase != NULL || fight_is_routed(being) ||
                  !entity_is_in_a_fight(room, being);
    return may_go ? NULL : "It is in a fight.";
}

/* A sleeper's target, and targets on a sleeper, are a fight that a lost link or a restart broke
 * off. It goes on, after a breather in which the player can try to get away. */
static void resume_fight(room_t *room, entity_t *player, step_t *step)
{
    const char *last_enemy = fighter_state(player)->target;
    int64_t breather_ms = MIN(room_rules(room)->combat->disengage_window_millis, BREATHER_MAX_MS);
    entity_list_t enemies = {.entities = step_list(step, room->creatures.length)};
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        entity_t *creature = link->data;
        if (fighter_is_after(creature, player) ||
            g_strcmp0(creature->record->id, last_enemy) == 0) {
            enemies.entities[enemies.count++] = creature;
        }
    }
    bool was_in_a_fight = last_enemy != NULL || fighter_state(player)->has_band;
    targets_forget_room(room, player);
    for (size_t i = 0; i < enemies.count; i++) {
        entity_t *enemy = enemies.entities[i];
        if (entity_target(room, enemy) == NULL || fighter_is_after(enemy, player)) {
            targets_drop(room, enemy, step);
            fight_start(room, enemy, player, step);
            Warren__FighterState *fighter = fighter_edit(room, enemy);
            RECORD_SET(fighter, next_action_at_ms, step->now_ms + breather_ms);
        }
        if (fight_objection(room, enemy, player) == NULL) {
            targets_provoke(room, player, enemy, step);
        }
    }
    if (enemies.count > 0 && fighter_state(player)->hp == 1) {
        wounds_reel(room, player, step);
    }
    if (was_in_a_fight || enemies.count > 0) {
        story_tell(room, &(story_t){.kind = "vitals", .actor = player, .others = enemies}, step);
    }
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (entity_is_creature(being)) {
        targets_alert(room, being, step);
        return;
    }
    if (passage->way == WARREN__PASSAGE__WAY__SLEEP) {
        Warren__FighterState *fighter = fighter_edit(room, being);
        if (fighter->hp < fighter->hp_max) {
            RECORD_SET(fighter, healed_at_ms, step->now_ms);
        }
        statuses_resume(room, being, step);
        resume_fight(room, being, step);
    }
    let_rest(room, (entity_list_t){&being, 1}, step);
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    bool falls_asleep = entity_is_player(being) && passage->way == WARREN__PASSAGE__WAY__SLEEP;
    const entity_t *enemy = entity_target(room, being);
    if (falls_asleep && enemy == NULL) {
        enemy = targets_attacker_of(room, being, step);
    }
    fight_stop(room, being, step);
    targets_forget_room(room, being);
    if (falls_asleep && enemy != NULL) {
        record_set_text(&fighter_edit(room, being)->target, enemy->record->id);
    }
}

/* Players die as soon as they fall, so that nothing else in the same wake finds them at 0. */
static void bury_if_fallen(room_t *room, entity_t *being, step_t *step)
{
    if (entity_is_present(being) && fighter_state(being)->hp == 0) {
        death_take(room, being, entity_target(room, being), step);
    }
}

static void wake(room_t *room, step_t *step)
{
    if (!room_is_occupied(room)) {
        return;
    }
    entity_list_t beings = entity_beings(room, step);
    for (size_t i = 0; i < beings.count && room_is_occupied(room); i++) {
        entity_t *being = beings.entities[i];
        statuses_take_turns(room, being, step);
        if (fighter_is_standing(being) && fighter_state(being)->target != NULL &&
            step->now_ms >= tactics_due_at_ms(being)) {
            entity_t *target = entity_target(room, being);
            tactics_act(room, being, step);
            bury_if_fallen(room, target, step);
        }
        bury_if_fallen(room, being, step);
    }
    for (size_t i = 0; i < beings.count; i++) {
        bury_if_fallen(room, beings.entities[i], step);
    }
    if (room_is_occupied(room)) {
        vigil_look_about(room, step);
    }
    let_rest(room, beings, step);
}

static int64_t first_due_ms(const room_t *room, const GQueue *beings, int64_t due_ms)
{
    for (GList *link = beings->head; link != NULL; link = link->next) {
        const entity_t *being = link->data;
        int64_t action_ms = fighter_state(being)->hp > 0 ? tactics_due_at_ms(being) : 0;
        int64_t turn_ms = statuses_due_at_ms(being);
        int64_t rest_ms = wounds_rest_at_ms(room, being);
        due_ms = MIN(MIN(due_ms, action_ms), MIN(turn_ms, rest_ms));
    }
    return due_ms;
}

static int64_t deadline_ms(const room_t *room)
{
    if (!room_is_occupied(room)) {
        return STEP_NEVER;
    }
    int64_t due_ms = first_due_ms(room, &room->awake, STEP_NEVER);
    due_ms = first_due_ms(room, &room->lingering, due_ms);
    return first_due_ms(room, &room->creatures, due_ms);
}

const family_t combat_family = {
    .refresh = refresh,
    .bars_exit = bars_exit,
    .bars_walking = bars_walking,
    .on_entered = on_entered,
    .on_leaving = on_leaving,
    .wake = wake,
    .deadline_ms = deadline_ms,
};
