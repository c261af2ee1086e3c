#include "actors/combat/targets.h"

#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/figures.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"

enum {
    INITIATIVE_DIE = 20
};

const char *fight_objection(const room_t *room, const entity_t *attacker, const entity_t *target)
{
    if (!fighter_is_standing(attacker) || !fighter_is_standing(target)) {
        return "That fight is over.";
    }
    if (attacker == target) {
        return "You cannot attack yourself.";
    }
    if (room_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE)) {
        return "This is a safe place. Nobody fights here.";
    }
    if (fighter_template(target)->protected_ || fighter_template(attacker)->protected_) {
        return "That one is protected, and cannot be attacked.";
    }
    if (entity_is_player(attacker) && entity_is_player(target) &&
        !room_rules(room)->combat->players_fight) {
        return "Players cannot attack each other in this world.";
    }
    return NULL;
}

/* The better the roll, the less of a stride passes before the first action. */
static int64_t roll_first_action_ms(room_t *room, const entity_t *being, const step_t *step)
{
    figures_t figures = figures_of(room, being);
    chance_t chance = chance_of_room(room);
    int64_t roll = chance_between(&chance, 1, INITIATIVE_DIE) + figures.initiative;
    int64_t lag = INITIATIVE_DIE + 1 - CLAMP(roll, 1, INITIATIVE_DIE);
    return step->now_ms + figures_stride_ms(room, &figures) * lag / INITIATIVE_DIE;
}

/* No change of target brings a swing forward. */
static void aim(room_t *room, entity_t *being, const entity_t *target, const step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    if (entity_target(room, being) == NULL) {
        int64_t first_ms = roll_first_action_ms(room, being, step);
        int64_t owed_ms = entity_is_player(being) ? fighter->next_action_at_ms : 0;
        RECORD_SET(fighter, next_action_at_ms, MAX(first_ms, owed_ms));
    }
    if (entity_is_player(being)) {
        RECORD_CLEAR(fighter, actions);
    }
    record_set_text(&fighter->target, target->record->id);
}

void targets_provoke(room_t *room, entity_t *being, const entity_t *attacker, step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    RECORD_SET(fighter, healed_at_ms, step->now_ms);
    if (entity_target(room, being) == NULL && !fighter_is_disengaging(being, step->now_ms)) {
        aim(room, being, attacker, step);
    }
}

bool targets_open_fight(room_t *room, entity_t *attacker, entity_t *target, bool is_caught,
                        step_t *step)
{
    if (fight_objection(room, attacker, target) != NULL || fighter_is_after(attacker, target)) {
        return false;
    }
    if (fighter_keeps_away(target) && !fighter_is_disengaging(target, step->now_ms) &&
        !entity_is_in_a_fight(room, target)) {
        Warren__FighterState *fighter = fighter_edit(room, target);
        RECORD_CLEAR(fighter, disengaged_until_ms); /* That choice was for a fight that is over. */
    }
    aim(room, attacker, target, step);
    if (is_caught) {
        targets_provoke(room, target, attacker, step);
    }
    story_t story = {.kind = "attack",
                     .pattern = "$A {attack|attacks} $T!",
                     .actor = attacker,
                     .target = target};
    story_tell(room, &story, step);
    return true;
}

void fight_start(room_t *room, entity_t *attacker, entity_t *target, step_t *step)
{
    if (targets_open_fight(room, attacker, target, entity_is_creature(target), step)) {
        targets_alert_all(room, step);
    }
}

void targets_drop(room_t *room, entity_t *being, const step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    record_set_text(&fighter->target, NULL);
    RECORD_SET(fighter, healed_at_ms, step->now_ms);
    RECORD_CLEAR(fighter, actions);
    RECORD_CLEAR(fighter, disengaged_until_ms);
    RECORD_CLEAR(fighter, exposed_until_ms);
    if (entity_is_creature(being)) {
        RECORD_CLEAR(fighter, next_action_at_ms);
        targets_alert(room, being, step);
    }
}

void targets_forget_room(room_t *room, entity_t *being)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    record_set_text(&fighter->target, NULL);
    fighter->has_band = false;
    fighter->band = WARREN__BAND__FAR;
    RECORD_CLEAR(fighter, next_action_at_ms);
    RECORD_CLEAR(fighter, disengaged_until_ms);
    RECORD_CLEAR(fighter, exposed_until_ms);
    RECORD_CLEAR(fighter, actions);
}

static void turn_enemies_to_others(room_t *room, const entity_t *being, entity_list_t beings,
                                   const step_t *step)
{
    for (size_t i = 0; i < beings.count; i++) {
        entity_t *attacker = beings.entities[i];
        entity_t *enemy = entity_target(room, attacker);
        if (attacker != being && fighter_is_standing(attacker) && fighter_is_standing(enemy) &&
            fighter_is_after(enemy, being)) {
            aim(room, enemy, attacker, step);
        }
    }
}

void fight_stop(room_t *room, entity_t *being, step_t *step)
{
    if (!entity_is_present(being) || !entity_is_in_a_fight(room, being)) {
        return;
    }
    entity_list_t beings = entity_beings(room, step);
    entity_list_t enemies = {.entities = step_list(step, beings.count)};
    for (size_t i = 0; i < beings.count; i++) {
        if (fighter_is_after(beings.entities[i], being)) {
            enemies.entities[enemies.count++] = beings.entities[i];
        }
    }
    turn_enemies_to_others(room, being, beings, step);
    for (size_t i = 0; i < enemies.count; i++) {
        if (fighter_is_after(enemies.entities[i], being)) {
            targets_drop(room, enemies.entities[i], step);
        }
    }
    targets_drop(room, being, step);
    story_tell(room, &(story_t){.kind = "vitals", .actor = being, .others = enemies}, step);
}

void targets_pass_over_spared(room_t *room, entity_t *creature, step_t *step)
{
    const entity_t *target = entity_target(room, creature);
    if (target == NULL || !fighter_is_spared(target)) {
        return;
    }
    entity_list_t beings = entity_beings(room, step);
    for (size_t i = 0; i < beings.count; i++) {
        entity_t *other = beings.entities[i];
        if (fighter_is_after(other, creature) && fighter_is_standing(other) &&
            !fighter_is_spared(other)) {
            aim(room, creature, other, step);
            return;
        }
    }
}

entity_t *targets_attacker_of(const room_t *room, const entity_t *being, step_t *step)
{
    entity_list_t beings = entity_beings(room, step);
    entity_t *nearest = NULL;
    for (size_t i = 0; i < beings.count; i++) {
        entity_t *other = beings.entities[i];
        if (fighter_is_after(other, being) &&
            (nearest == NULL || fighter_state(other)->band < fighter_state(nearest)->band)) {
            nearest = other;
        }
    }
    return nearest;
}

void targets_alert(room_t *room, entity_t *creature, const step_t *step)
{
    const Warren__CreatureDef *def = fighter_template(creature);
    bool is_watchful =
        def->aggressive || def->assists || creature->record->state->encounter != NULL;
    const Warren__FighterState *state = fighter_state(creature);
    if (is_watchful && state->target == NULL && state->next_action_at_ms < step->now_ms) {
        int64_t beat_ms = room_rules(room)->combat->swing_millis;
        Warren__FighterState *fighter = fighter_edit(room, creature);
        RECORD_SET(fighter, next_action_at_ms, step_time_after(step->now_ms, beat_ms));
    }
}

void targets_alert_all(room_t *room, const step_t *step)
{
    for (GList *link = room->creatures.head; link != NULL; link = link->next) {
        targets_alert(room, link->data, step);
    }
}
