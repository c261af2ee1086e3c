#include "actors/combat/blow.h"

#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/figures.h"
#include "actors/combat/gear.h"
#include "actors/combat/targets.h"
#include "actors/combat/wounds.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"
#include "content/dice.h"

enum {
    ACCURACY_PER_CRITICAL = 10
};

typedef enum {
    LANDING_WIDE,
    LANDING_DODGED,
    LANDING_GLANCING,
    LANDING_SOLID,
    LANDING_CRITICAL,
} landing_t;

typedef struct {
    room_t *room;
    entity_t *attacker;
    entity_t *victim;
    blow_t blow;
    figures_t attack;
    figures_t defence;
    chance_t chance;
    landing_t landing;
} swing_t;

static landing_t roll_landing(swing_t *swing, const step_t *step)
{
    int64_t accuracy = swing->attack.accuracy + swing->blow.accuracy_bonus;
    int64_t dodge =
        swing->defence.dodge / (fighter_is_exposed(swing->victim, step->now_ms) ? 2 : 1);
    int64_t attack_roll = chance_between(&swing->chance, 1, PERCENT);
    int64_t defence_roll = chance_between(&swing->chance, 1, PERCENT);
    if (attack_roll > accuracy) {
        return LANDING_WIDE;
    }
    if (defence_roll <= dodge && defence_roll <= attack_roll) {
        return LANDING_DODGED;
    }
    if (attack_roll <= accuracy / ACCURACY_PER_CRITICAL ||
        chance_hits(&swing->chance, (double)swing->attack.critical)) {
        return LANDING_CRITICAL;
    }
    int64_t glancing_from = dodge * room_rules(swing->room)->combat->glancing_from;
    return defence_roll <= dodge && defence_roll * PERCENT >= glancing_from ? LANDING_GLANCING
                                                                            : LANDING_SOLID;
}

/* No armour stops a critical hit altogether, so that any fight can be won. */
static uint32_t roll_damage(swing_t *swing, step_t *step)
{
    const Warren__CombatRules *rules = room_rules(swing->room)->combat;
    int64_t damage =
        chance_throw(&swing->chance, swing->attack.damage) + swing->attack.damage_bonus;
    if (damage <= 0) {
        return 0;
    }
    damage += damage * swing->blow.extra_percent / PERCENT;
    if (swing->landing == LANDING_CRITICAL) {
        damage = damage * rules->critical_damage / PERCENT;
    } else if (swing->landing == LANDING_GLANCING) {
        damage = MAX(damage * rules->glancing_damage / PERCENT, 1);
    }
    damage = gear_absorb(swing->room, swing->victim, damage - swing->defence.armour_bonus,
                         swing->attack.damage_type, step);
    int64_t least = swing->landing == LANDING_CRITICAL ? 1 : 0;
    return (uint32_t)CLAMP(damage, least, DICE_RESULT_MAX);
}

static void tell_of_miss(swing_t *swing, step_t *step)
{
    static const char *const wide[] = {"$A {miss|misses} $T.", "$A narrowly {miss|misses} $T.",
                                       "$a attack misses $T."};
    story_t story = {.kind = "miss",
                     .pattern = wide[chance_below(&swing->chance, G_N_ELEMENTS(wide))],
                     .actor = swing->attacker,
                     .target = swing->victim};
    if (swing->landing == LANDING_DODGED) {
        story.pattern = "$T [dodge|dodges] $a attack.";
    }
    story_tell(swing->room, &story, step);
}

static const char *choose_verb(swing_t *swing)
{
    static const char *const plain[] = {"{hit|hits}", "{strike|strikes}", "{wound|wounds}"};
    if (swing->blow.verb != NULL) {
        return swing->blow.verb;
    }
    if (swing->landing == LANDING_GLANCING) {
        return "{graze|grazes}";
    }
    if (swing->attack.reach == WARREN__BAND__FAR) {
        return "{shoot|shoots}";
    }
    return plain[chance_below(&swing->chance, G_N_ELEMENTS(plain))];
}

static void tell_of_hit(swing_t *swing, uint32_t damage, step_t *step)
{
    const char *ending = swing->landing == LANDING_CRITICAL ? ". A critical hit!" : ".";
    story_t story = {
        .kind = "hit",
        .pattern = damage == 0 ? "$a blow does $T no harm."
                               : arena_printf(step->scratch, "$A %s $T for $N ($W)%s",
                                              choose_verb(swing), ending),
        .actor = swing->attacker,
        .target = swing->victim,
        .thing = swing->attack.weapon,
        .amount = damage,
        .words = fighter_health_text(swing->victim, step),
    };
    if (entity_is_player(swing->victim)) {
        story.others = gear_of(swing->victim, step);
    }
    story_tell(swing->room, &story, step);
}

static void afflict(swing_t *swing, step_t *step)
{
    for (size_t i = 0; i < swing->attack.n_on_hit; i++) {
        const Warren__StatusChance *effect = swing->attack.on_hit[i];
        if (chance_hits(&swing->chance, effect->chance)) {
            const Warren__StatusDef *status = world_status(swing->room->world, effect->status);
            fight_afflict(swing->room, swing->victim, status, swing->attacker, step);
        }
    }
}

static void land(swing_t *swing, step_t *step)
{
    room_t *room = swing->room;
    entity_t *victim = swing->victim;
    bool was_enraged = fighter_is_enraged(victim);
    uint32_t damage = roll_damage(swing, step);
    wounds_take(room, victim, damage, step);
    if (swing->attack.weapon != NULL) {
        gear_wear(room, swing->attack.weapon, 1);
    }
    tell_of_hit(swing, damage, step);
    gear_discard_broken(room, swing->attacker, step);
    gear_discard_broken(room, victim, step);
    afflict(swing, step);
    if (!was_enraged && fighter_is_enraged(victim) && fighter_is_standing(victim)) {
        story_t story = {.kind = "enrage", .pattern = "$A flies into a rage!", .actor = victim};
        story_tell(room, &story, step);
    }
    wounds_settle(room, victim, swing->attacker, step);
}

void blow_strike(room_t *room, entity_t *attacker, entity_t *victim, blow_t blow, step_t *step)
{
    targets_provoke(room, victim, attacker, step);
    swing_t swing = {.room = room,
                     .attacker = attacker,
                     .victim = victim,
                     .blow = blow,
                     .attack = figures_of(room, attacker),
                     .defence = figures_of(room, victim),
                     .chance = chance_of_room(room)};
    swing.landing = roll_landing(&swing, step);
    if (swing.landing == LANDING_WIDE || swing.landing == LANDING_DODGED) {
        tell_of_miss(&swing, step);
    } else {
        land(&swing, step);
    }
}
