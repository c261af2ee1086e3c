#include "actors/combat/fighter.h"

#include "actors/combat/fight.h"
#include "actors/room/chance.h"

enum {
    ENRAGED_AT_PERCENT = 33
};

const Warren__CreatureDef *fighter_template(const entity_t *creature)
{
    static const Warren__CreatureDef harmless = WARREN__CREATURE_DEF__INIT;
    return creature->creature != NULL ? creature->creature : &harmless;
}

bool fighter_has_role(const entity_t *being, Warren__Role role)
{
    return entity_is_creature(being) && creature_state(being)->role == role;
}

bool fighter_is_standing(const entity_t *being)
{
    return entity_is_present(being) && fighter_state(being)->hp > 0;
}

bool fighter_is_spared(const entity_t *being)
{
    return entity_is_player(being) && !entity_is_awake(being) && fighter_state(being)->hp == 1;
}

bool fighter_is_after(const entity_t *being, const entity_t *target)
{
    return g_strcmp0(fighter_state(being)->target, target->record->id) == 0;
}

Warren__Band fighter_distance(const entity_t *one, const entity_t *other)
{
    return MAX(fighter_state(one)->band, fighter_state(other)->band);
}

static bool has_hold(const world_t *world, const entity_t *being, bool is_pin)
{
    const Warren__FighterState *fighter = fighter_state(being);
    for (size_t i = 0; i < fighter->n_statuses; i++) {
        const Warren__StatusDef *def = world_status(world, fighter->statuses[i]->id);
        if (def != NULL && (is_pin ? def->pins : def->staggers)) {
            return true;
        }
    }
    return false;
}

bool fighter_is_pinned(const world_t *world, const entity_t *being)
{
    return has_hold(world, being, true);
}

bool fighter_is_staggered(const world_t *world, const entity_t *being)
{
    return has_hold(world, being, false);
}

bool fight_is_held(const room_t *room, const entity_t *being)
{
    return room_is_occupied(room) &&
           (fighter_is_pinned(room->world, being) || fighter_is_staggered(room->world, being));
}

static bool is_down_to(const entity_t *being, uint32_t percent)
{
    const Warren__FighterState *fighter = fighter_state(being);
    return (uint64_t)fighter->hp * PERCENT <= (uint64_t)fighter->hp_max * percent;
}

bool fight_is_routed(const entity_t *creature)
{
    uint32_t flee_at = fighter_template(creature)->flee_at;
    return flee_at > 0 && is_down_to(creature, flee_at);
}

bool fighter_is_enraged(const entity_t *being)
{
    return fighter_has_role(being, WARREN__ROLE__BOSS) && is_down_to(being, ENRAGED_AT_PERCENT);
}

bool fighter_is_exposed(const entity_t *being, int64_t now_ms)
{
    return now_ms < fighter_state(being)->exposed_until_ms;
}

bool fighter_keeps_away(const entity_t *being)
{
    return entity_is_player(being) && fighter_state(being)->has_disengaged_until_ms;
}

bool fighter_is_disengaging(const entity_t *being, int64_t now_ms)
{
    return now_ms < fighter_state(being)->disengaged_until_ms;
}

bool fighter_is_fleeing(const entity_t *being, int64_t now_ms)
{
    return fight_is_routed(being) && (!fighter_state(being)->has_disengaged_until_ms ||
                                      fighter_is_disengaging(being, now_ms));
}

bool fighter_is_off_balance(const entity_t *player, int64_t now_ms)
{
    const Warren__FighterState *fighter = fighter_state(player);
    return fighter_is_exposed(player, now_ms) &&
           fighter->next_action_at_ms >= fighter->exposed_until_ms;
}

Warren__Vitals__Stance fighter_stance(const entity_t *being, const step_t *step)
{
    if (fighter_is_staggered(step->setting->world, being)) {
        return WARREN__VITALS__STANCE__STAGGERED;
    }
    if (fighter_is_pinned(step->setting->world, being)) {
        return WARREN__VITALS__STANCE__PINNED;
    }
    if (fighter_is_exposed(being, step->now_ms)) {
        return WARREN__VITALS__STANCE__EXPOSED;
    }
    bool has_target = fighter_state(being)->target != NULL;
    if (fighter_is_disengaging(being, step->now_ms) ||
        (has_target && fighter_is_fleeing(being, step->now_ms))) {
        return WARREN__VITALS__STANCE__DISENGAGING;
    }
    if (!has_target) {
        return WARREN__VITALS__STANCE__OBSERVING;
    }
    return fighter_has_role(being, WARREN__ROLE__HEALER) ? WARREN__VITALS__STANCE__SUPPORTING
                                                         : WARREN__VITALS__STANCE__FIGHTING;
}

char *fighter_health_text(const entity_t *being, step_t *step)
{
    const Warren__FighterState *fighter = fighter_state(being);
    return arena_printf(step->scratch, "%u/%u hp", fighter->hp, fighter->hp_max);
}
