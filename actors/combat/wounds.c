#include "actors/combat/wounds.h"

#include "actors/combat/death.h"
#include "actors/combat/fight.h"
#include "actors/combat/fighter.h"
#include "actors/combat/figures.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"

enum {
    REELING_MS = 10000
};

void wounds_reel(room_t *room, entity_t *player, const step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, player);
    int64_t until_ms = MAX(fighter->next_action_at_ms, step->now_ms + REELING_MS);
    RECORD_SET(fighter, next_action_at_ms, until_ms);
}

uint32_t wounds_take(room_t *room, entity_t *victim, uint32_t amount, const step_t *step)
{
    Warren__FighterState *fighter = fighter_edit(room, victim);
    bool is_spared = entity_is_player(victim) && !entity_is_awake(victim) && fighter->hp > 0;
    uint32_t lost = MIN(amount, fighter->hp - (is_spared ? 1 : 0));
    fighter->hp -= lost;
    RECORD_SET(fighter, healed_at_ms, step->now_ms);
    if (fighter_is_spared(victim)) {
        wounds_reel(room, victim, step);
    }
    return lost;
}

void wounds_settle(room_t *room, entity_t *victim, entity_t *source, step_t *step)
{
    if (fighter_state(victim)->hp > 0) {
        return;
    }
    if (entity_is_creature(victim)) {
        death_take(room, victim, source, step);
    } else {
        Warren__FighterState *fighter = fighter_edit(room, victim);
        record_set_text(&fighter->target, source != NULL ? source->record->id : NULL);
    }
}

uint32_t wounds_mend(room_t *room, entity_t *being, uint64_t amount)
{
    Warren__FighterState *fighter = fighter_edit(room, being);
    uint32_t missing = fighter->hp_max - MIN(fighter->hp, fighter->hp_max);
    uint32_t gained = (uint32_t)MIN(amount, missing);
    fighter->hp += gained;
    return gained;
}

void fight_harm(room_t *room, entity_t *victim, uint32_t amount, entity_t *source, step_t *step)
{
    if (!fighter_is_standing(victim) || wounds_take(room, victim, amount, step) == 0) {
        return;
    }
    story_t story = {.kind = "harm",
                     .pattern = "$T [take|takes] $N damage ($W).",
                     .actor = source != victim ? source : NULL,
                     .target = victim,
                     .amount = amount,
                     .words = fighter_health_text(victim, step)};
    story_tell(room, &story, step);
    wounds_settle(room, victim, source, step);
}

void fight_heal(room_t *room, entity_t *being, uint32_t amount, entity_t *source, step_t *step)
{
    uint32_t gained = fighter_is_standing(being) ? wounds_mend(room, being, amount) : 0;
    if (gained == 0) {
        return;
    }
    bool is_by_another = source != NULL && source != being;
    story_t story = {.kind = "heal",
                     .pattern = is_by_another ? "$A {heal|heals} $T for $N ($W)."
                                              : "$T [heal|heals] for $N ($W).",
                     .actor = is_by_another ? source : NULL,
                     .target = being,
                     .amount = gained,
                     .words = fighter_health_text(being, step)};
    story_tell(room, &story, step);
}

static int64_t rest_period_ms(const room_t *room)
{
    return MAX(room_rules(room)->combat->heal_every_millis, 1);
}

int64_t wounds_rest_at_ms(const room_t *room, const entity_t *being)
{
    const Warren__FighterState *fighter = fighter_state(being);
    if (fighter->hp >= fighter->hp_max || room_rules(room)->combat->heal_rate == 0) {
        return STEP_NEVER;
    }
    return step_time_after(fighter->healed_at_ms, rest_period_ms(room));
}

static bool fit_to_rules(room_t *room, entity_t *player)
{
    uint32_t full = figures_full_health(room, player);
    if (fighter_state(player)->hp_max == full) {
        return false;
    }
    Warren__FighterState *fighter = fighter_edit(room, player);
    fighter->hp = fighter->hp >= fighter->hp_max ? full : MIN(fighter->hp, full);
    fighter->hp_max = full;
    return true;
}

static bool is_at_rest(const room_t *room, const entity_t *being)
{
    bool is_free =
        entity_is_player(being) ? entity_is_awake(being) : creature_state(being)->chase == NULL;
    return is_free && fighter_is_standing(being) && entity_target(room, being) == NULL;
}

bool wounds_rest(room_t *room, entity_t *being, step_t *step)
{
    bool is_refitted = entity_is_player(being) && fit_to_rules(room, being);
    if (step->now_ms < wounds_rest_at_ms(room, being)) {
        return is_refitted;
    }
    Warren__FighterState *fighter = fighter_edit(room, being);
    if (!is_at_rest(room, being) || !fighter->has_healed_at_ms) {
        RECORD_SET(fighter, healed_at_ms, step->now_ms);
        return is_refitted;
    }
    int64_t periods = (step->now_ms - fighter->healed_at_ms) / rest_period_ms(room);
    uint64_t each = (uint64_t)fighter->hp_max * room_rules(room)->combat->heal_rate / PERCENT;
    fighter->healed_at_ms += periods * rest_period_ms(room);
    wounds_mend(room, being, MAX(each, 1) * (uint64_t)MIN(periods, fighter->hp_max));
    if (entity_is_player(being) && fighter->hp == fighter->hp_max) {
        story_t story = {.kind = "rested", .pattern = "Your wounds have healed.", .actor = being};
        story_tell_only(being, &story, step);
    }
    return true;
}
