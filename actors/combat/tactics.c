#include "actors/combat/tactics.h"

#include "actors/combat/bands.h"
#include "actors/combat/blow.h"
#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/targets.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"

enum {
    PACK_ACCURACY = 5, /* For each other minion on the same target, */
    PACK_MAX = 3,      /* up to this many. */
    CRUSH_EVERY = 3,
    CRUSH_EXTRA_PERCENT = 50,
    CLEAVE_EVERY = 3,
    HEAL_EVERY = 2,
    HEALER_SPENT_AFTER = 30, /* Actions, so that no healer outlasts every enemy. */
    SCREEN_HOLDS_FOR = 8,    /* A player's actions. */
    FLIGHT_MAX_MS = 5000,
};

typedef struct {
    room_t *room;
    entity_t *being;
    entity_t *target;
    figures_t figures;
    uint32_t number; /* Of the actions before this one that were no change of band. */
    bool can_move;
    step_t *step;
} turn_t;

typedef enum {
    SPENT_STRIDE,
    SPENT_SWING,
} spent_t;

static bool reaches(const turn_t *turn, const entity_t *other)
{
    return fighter_distance(turn->being, other) <= turn->figures.reach;
}

static spent_t close_in(const turn_t *turn)
{
    if (turn->can_move) {
        bands_close(turn->room, turn->being, turn->target, &turn->figures, turn->step);
    }
    return SPENT_STRIDE;
}

/* A creature of the front line that stands between a player and a target that keeps its distance.
 */
static entity_t *find_screen(const turn_t *turn)
{
    if (fighter_state(turn->being)->band > turn->figures.reach ||
        turn->number >= SCREEN_HOLDS_FOR ||
        fighter_template(turn->target)->band <= turn->figures.reach) {
        return NULL;
    }
    for (GList *link = turn->room->creatures.head; link != NULL; link = link->next) {
        entity_t *other = link->data;
        if (fighter_is_after(other, turn->being) && !fight_is_routed(other) &&
            fighter_template(other)->band == WARREN__BAND__ENGAGED) {
            return other;
        }
    }
    return NULL;
}

static spent_t act_as_player(const turn_t *turn)
{
    entity_t *victim = reaches(turn, turn->target) ? turn->target : find_screen(turn);
    if (victim == NULL) {
        return fighter_keeps_away(turn->being) ? SPENT_STRIDE : close_in(turn);
    }
    if (victim != turn->target && turn->number == 0) {
        story_t story = {
            .kind = "screen", .pattern = "$A bars $t way.", .actor = victim, .target = turn->being};
        story_tell(turn->room, &story, turn->step);
    }
    if (reaches(turn, victim)) {
        blow_strike(turn->room, turn->being, victim, (blow_t){0}, turn->step);
    }
    return SPENT_SWING;
}

static int64_t pack_size(const turn_t *turn)
{
    int64_t others = 0;
    for (GList *link = turn->room->creatures.head; link != NULL && others < PACK_MAX;
         link = link->next) {
        others += link->data != turn->being && fighter_has_role(link->data, WARREN__ROLE__MINION) &&
                  fighter_is_after(link->data, turn->target);
    }
    return others;
}

static void cleave(const turn_t *turn)
{
    entity_list_t beings = entity_beings(turn->room, turn->step);
    for (size_t i = 0; i < beings.count; i++) {
        entity_t *other = beings.entities[i];
        if ((other == turn->target || fighter_is_after(other, turn->being)) &&
            fighter_is_standing(other) && reaches(turn, other)) {
            blow_t blow = {.verb = "{cleave|cleaves}"};
            blow_strike(turn->room, turn->being, other, blow, turn->step);
        }
    }
}

static void attack_by_role(const turn_t *turn)
{
    blow_t blow = {0};
    Warren__Role role = creature_state(turn->being)->role;
    if (role == WARREN__ROLE__BOSS && (turn->number + 1) % CLEAVE_EVERY == 0) {
        cleave(turn);
        return;
    }
    if (role == WARREN__ROLE__BRUTE && (turn->number + 1) % CRUSH_EVERY == 0) {
        blow = (blow_t){.extra_percent = CRUSH_EXTRA_PERCENT, .verb = "{crush|crushes}"};
    } else if (role == WARREN__ROLE__MINION) {
        blow.accuracy_bonus = pack_size(turn) * PACK_ACCURACY;
        blow.verb = blow.accuracy_bonus > 0 ? "{mob|mobs}" : NULL;
    }
    blow_strike(turn->room, turn->being, turn->target, blow, turn->step);
}

static double health_share(const entity_t *being)
{
    return (double)fighter_state(being)->hp / MAX(fighter_state(being)->hp_max, 1);
}

/* Returns whether it healed one of the creatures that are fighting. */
static bool heal_most_hurt(const turn_t *turn)
{
    const char *dice = fighter_template(turn->being)->heals;
    if (dice == NULL || turn->number % HEAL_EVERY != 0 || turn->number >= HEALER_SPENT_AFTER) {
        return false;
    }
    entity_t *patient = turn->being;
    for (GList *link = turn->room->creatures.head; link != NULL; link = link->next) {
        if (fighter_state(link->data)->target != NULL &&
            health_share(link->data) < health_share(patient)) {
            patient = link->data;
        }
    }
    if (fighter_state(patient)->hp >= fighter_state(patient)->hp_max) {
        return false;
    }
    chance_t chance = chance_of_room(turn->room);
    fight_heal(turn->room, patient, chance_throw(&chance, dice), turn->being, turn->step);
    return true;
}

/* Once it is far it has a window in which to take an exit. After that it fights on. */
static spent_t flee(const turn_t *turn)
{
    Warren__FighterState *fighter = fighter_edit(turn->room, turn->being);
    if (fighter->has_disengaged_until_ms) {
        return SPENT_STRIDE;
    }
    bands_retreat(turn->room, turn->being, turn->step);
    if (fighter->band == WARREN__BAND__FAR) {
        int64_t window_ms = room_rules(turn->room)->combat->disengage_window_millis;
        window_ms = MIN(window_ms, FLIGHT_MAX_MS);
        RECORD_SET(fighter, disengaged_until_ms, turn->step->now_ms + window_ms);
    }
    return SPENT_STRIDE;
}

static spent_t act_as_creature(const turn_t *turn)
{
    int64_t now_ms = turn->step->now_ms;
    if (turn->can_move && fighter_is_fleeing(turn->being, now_ms)) {
        return flee(turn);
    }
    if (turn->can_move && fighter_state(turn->being)->band < turn->figures.reach &&
        !fighter_is_exposed(turn->being, now_ms)) {
        bands_retreat(turn->room, turn->being, turn->step);
        return SPENT_STRIDE;
    }
    if (heal_most_hurt(turn)) {
        return SPENT_SWING;
    }
    if (!reaches(turn, turn->target)) {
        return close_in(turn);
    }
    attack_by_role(turn);
    return SPENT_SWING;
}

static void take_turn(turn_t *turn)
{
    spent_t spent = SPENT_STRIDE;
    if (!fighter_is_staggered(turn->room->world, turn->being)) {
        spent = entity_is_player(turn->being) ? act_as_player(turn) : act_as_creature(turn);
    }
    if (turn->being->is_gone) {
        return;
    }
    Warren__FighterState *fighter = fighter_edit(turn->room, turn->being);
    int64_t takes_ms = spent == SPENT_SWING ? turn->figures.interval_ms
                                            : figures_stride_ms(turn->room, &turn->figures);
    RECORD_SET(fighter, next_action_at_ms, turn->step->now_ms + takes_ms);
    if (spent == SPENT_SWING && fighter->target != NULL) {
        RECORD_SET(fighter, actions, fighter->actions + 1);
    }
}

void tactics_act(room_t *room, entity_t *being, step_t *step)
{
    if (entity_is_creature(being)) {
        targets_pass_over_spared(room, being, step);
    }
    entity_t *target = entity_target(room, being);
    if (fight_objection(room, being, target) != NULL) {
        targets_drop(room, being, step);
        story_tell(room, &(story_t){.kind = "vitals", .actor = being}, step);
        return;
    }
    turn_t turn = {.room = room,
                   .being = being,
                   .target = target,
                   .figures = figures_of(room, being),
                   .number = fighter_state(being)->actions,
                   .can_move = !fighter_is_pinned(room->world, being),
                   .step = step};
    take_turn(&turn);
}

int64_t tactics_due_at_ms(const entity_t *being)
{
    const Warren__FighterState *fighter = fighter_state(being);
    bool is_alert = entity_is_creature(being) && fighter->has_next_action_at_ms;
    return fighter->target != NULL || is_alert ? fighter->next_action_at_ms : STEP_NEVER;
}
