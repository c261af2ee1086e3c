#include "actors/combat/bands.h"
#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/targets.h"
#include "actors/combat/verbs.h"
#include "actors/grid/grid_verbs.h"
#include "actors/grid/sight.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"
#include "actors/verbs/naming.h"

enum {
    DISENGAGE_CHANCE_MIN = 5,
    DISENGAGE_CHANCE_MAX = 95,
};

/* Of several that a word names, the player means the one that they fight, or that fights them. */
static entity_t *find_named_enemy(const deed_t *deed)
{
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_list_t named = phrase_select(&phrase, entity_list(&deed->room->creatures, deed->step));
    entity_t *attacker = NULL;
    for (size_t i = 0; i < named.count; i++) {
        if (fighter_is_after(deed->player, named.entities[i])) {
            return named.entities[i];
        }
        if (attacker == NULL && fighter_is_after(named.entities[i], deed->player)) {
            attacker = named.entities[i];
        }
    }
    for (size_t i = 0; attacker == NULL && i < named.count; i++) {
        if (sight_reaches(deed->room, deed->player, named.entities[i])) {
            return named.entities[i];
        }
    }
    return attacker != NULL ? attacker : phrase_find_being(&phrase, deed->room, deed->step);
}

static entity_t *find_enemy(const deed_t *deed)
{
    if (deed->action.target != NULL) {
        return find_named_enemy(deed);
    }
    entity_t *target = entity_target(deed->room, deed->player);
    return target != NULL ? target : targets_attacker_of(deed->room, deed->player, deed->step);
}

static void stop_keeping_away(deed_t *deed)
{
    Warren__FighterState *fighter = fighter_edit(deed->room, deed->player);
    RECORD_CLEAR(fighter, disengaged_until_ms);
}

void verb_attack(deed_t *deed)
{
    entity_t *enemy = find_enemy(deed);
    if (enemy == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "%s",
                    deed->action.target != NULL ? "You do not see them here."
                                                : "Nobody is attacking you. Attack whom?");
        return;
    }
    if (!deed_check(deed, fight_objection(deed->room, deed->player, enemy))) {
        return;
    }
    /* Once a fight is on, it goes by bands, so either side can always hit back. */
    if (!fighter_is_after(enemy, deed->player) && !fighter_is_after(deed->player, enemy) &&
        !sight_reaches(deed->room, deed->player, enemy)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "You cannot see %s from here. Try 'walk to %s'.", entity_name(enemy),
                    deed_name_to_walk_to(deed, enemy));
        return;
    }
    stop_keeping_away(deed);
    if (fighter_is_after(deed->player, enemy)) {
        deed->reply.message =
            arena_printf(deed->step->scratch, "You press your attack on %s.", entity_name(enemy));
    }
    fight_start(deed->room, deed->player, enemy, deed->step);
}

/* Refuses if the player cannot manoeuvre just now. */
static bool can_manoeuvre(deed_t *deed)
{
    const char *hindrance = NULL;
    if (!fighter_is_standing(deed->player)) {
        hindrance = "too badly hurt";
    } else if (fighter_is_staggered(deed->room->world, deed->player)) {
        hindrance = "staggered";
    } else if (fighter_is_pinned(deed->room->world, deed->player)) {
        hindrance = "pinned";
    } else if (fighter_is_off_balance(deed->player, deed->step->now_ms)) {
        hindrance = "still off balance";
    }
    if (hindrance != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are %s. Try again in a moment.",
                    hindrance);
    }
    return hindrance == NULL;
}

void verb_advance(deed_t *deed)
{
    if (!can_manoeuvre(deed)) {
        return;
    }
    if (fighter_state(deed->player)->band == WARREN__BAND__ENGAGED) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are already in the thick of things.");
        return;
    }
    stop_keeping_away(deed);
    bands_advance(deed->room, deed->player, entity_target(deed->room, deed->player), deed->step);
}

static void delay_next_swing(deed_t *deed, int64_t until_ms)
{
    Warren__FighterState *fighter = fighter_edit(deed->room, deed->player);
    RECORD_SET(fighter, next_action_at_ms, MAX(fighter->next_action_at_ms, until_ms));
}

static int64_t after_a_stride_ms(const deed_t *deed)
{
    figures_t figures = figures_of(deed->room, deed->player);
    return deed->step->now_ms + figures_stride_ms(deed->room, &figures);
}

void verb_retreat(deed_t *deed)
{
    if (!can_manoeuvre(deed)) {
        return;
    }
    if (fighter_state(deed->player)->band == WARREN__BAND__FAR) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are as far back as the room allows.");
        return;
    }
    if (fighter_is_exposed(deed->player, deed->step->now_ms)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are too hard pressed to back away.");
        return;
    }
    if (entity_is_in_a_fight(deed->room, deed->player)) {
        fighter_edit(deed->room, deed->player)->has_disengaged_until_ms = true;
        delay_next_swing(deed, after_a_stride_ms(deed));
    }
    bands_retreat(deed->room, deed->player, deed->step);
}

/* The player's dodge against the best enemy's accuracy, each measured from a new player's. A rule
 * of 0 or 100 is a certainty, and so is getting away from enemies that are held or in flight. */
static int64_t disengage_chance(const deed_t *deed)
{
    const room_t *room = deed->room;
    const Warren__Rules *rules = room_rules(room);
    int64_t base = rules->combat->disengage_chance;
    int64_t best = -1;
    entity_list_t beings = entity_beings(room, deed->step);
    for (size_t i = 0; i < beings.count; i++) {
        const entity_t *other = beings.entities[i];
        if (fighter_is_after(other, deed->player) && !fight_is_held(room, other) &&
            !fighter_is_fleeing(other, deed->step->now_ms)) {
            int64_t accuracy = figures_of(room, other).accuracy;
            best = MAX(best, accuracy);
        }
    }
    if (best < 0 || base == 0 || base == PERCENT) {
        return best < 0 ? PERCENT : base;
    }
    int64_t nimbleness = figures_of(room, deed->player).dodge - rules->players->dodge;
    int64_t chance = base + (nimbleness - (best - rules->players->accuracy)) / 2;
    return CLAMP(chance, DISENGAGE_CHANCE_MIN, DISENGAGE_CHANCE_MAX);
}

void verb_disengage(deed_t *deed)
{
    room_t *room = deed->room;
    if (entity_target(room, deed->player) == NULL) {
        deed->reply.message = "You are not engaged with anyone.";
        return;
    }
    if (!can_manoeuvre(deed)) {
        return;
    }
    Warren__FighterState *fighter = fighter_edit(room, deed->player);
    story_t story = {.actor = deed->player};
    chance_t chance = chance_of_room(room);
    if (chance_hits(&chance, (double)disengage_chance(deed))) {
        int64_t window_ms = room_rules(room)->combat->disengage_window_millis;
        targets_drop(room, deed->player, deed->step);
        bands_set(room, deed->player, WARREN__BAND__FAR, deed->step);
        RECORD_SET(fighter, disengaged_until_ms, step_time_after(deed->step->now_ms, window_ms));
        story.kind = "disengage";
        story.pattern = "$A {disengage. Now is the time to leave|disengages}.";
    } else {
        RECORD_SET(fighter, exposed_until_ms, after_a_stride_ms(deed));
        delay_next_swing(deed, fighter->exposed_until_ms);
        story.kind = "exposed";
        story.pattern = "$A {fail|fails} to break away, and {are|is} left exposed.";
    }
    story_tell(room, &story, deed->step);
}
