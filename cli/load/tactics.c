#include "cli/load/tactics.h"

enum {
    BURDEN_MAX = 50,    /* Past this many things a fighter sheds some, to have room for loot. */
    STRAY_ONE_IN = 10,  /* So that a full room on the best way does not hold a bot for ever. */
    STEPS_MAX = 100000, /* Where no prey can be reached, the estimates would rise without end. */
    WHIM_ONE_IN = 4,    /* A bot on the move thinks again, and one at a busy pad tries it anyway. */
};

/* Takes the way that seems nearest to prey, and notes that this room has none. */
static bool seek(const situation_t *situation, prey_t prey, intent_t *intent)
{
    const outlook_t *outlook = situation->outlook;
    const sight_t *best = NULL;
    uint32_t least = STEPS_MAX;
    int32_t ties = 0;
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_EXITS); i++) {
        const sight_t *exit = outlook_at(outlook, SHELF_EXITS, i);
        uint32_t steps =
            scent_steps(situation->scent, situation->atlas, prey, exit->link, situation->now_us);
        if (steps > least || atlas_is_dead_end(situation->atlas, exit->link)) {
            continue;
        }
        ties = steps < least ? 1 : ties + 1;
        least = steps;
        best = g_rand_int_range(situation->dice, 0, ties) == 0 ? exit : best;
    }
    scent_learn(situation->scent, prey, outlook_room(outlook), MIN(least + 1, STEPS_MAX),
                situation->now_us);
    if (best == NULL || g_rand_int_range(situation->dice, 0, STRAY_ONE_IN) == 0) {
        return action_aim(ACTION_GO, situation, intent);
    }
    action_aim_through(outlook, best, intent);
    return true;
}

static bool attack(const situation_t *situation, prey_t prey, const sight_t *foe, intent_t *intent)
{
    scent_learn(situation->scent, prey, outlook_room(situation->outlook), 0, situation->now_us);
    *intent = (intent_t){.kind = ACTION_ATTACK, .target = foe->id};
    return true;
}

/* `is_better` is also asked, with no `best`, whether a foe will do at all. Only a lair is known not
 * to be a safe room. */
static const sight_t *find_prey(const situation_t *situation, prey_t prey,
                                bool (*is_better)(const sight_t *foe, const sight_t *best))
{
    const outlook_t *outlook = situation->outlook;
    if (!atlas_is_lair(situation->atlas, prey, outlook_room(outlook))) {
        return NULL;
    }
    const sight_t *best = NULL;
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_FOES); i++) {
        const sight_t *foe = outlook_at(outlook, SHELF_FOES, i);
        best = is_better(foe, best) ? foe : best;
    }
    return best;
}

static bool is_weaker(const sight_t *foe, const sight_t *best)
{
    return best == NULL || foe->hp < best->hp;
}

static bool is_burdened(const outlook_t *outlook)
{
    return outlook_count(outlook, SHELF_HELD) + outlook_count(outlook, SHELF_BAGS) > BURDEN_MAX;
}

bool tactics_fight(const situation_t *situation, intent_t *intent)
{
    const outlook_t *outlook = situation->outlook;
    if (action_aim(ACTION_WIELD, situation, intent) || action_aim(ACTION_WEAR, situation, intent)) {
        return true;
    }
    if (outlook_is_engaged(outlook)) {
        return action_aim(ACTION_SCORE, situation, intent);
    }
    const sight_t *attacker = outlook_attacker(outlook);
    if (attacker != NULL) {
        return attack(situation, PREY_FOES, attacker, intent);
    }
    if (action_aim(is_burdened(outlook) ? ACTION_DROP : ACTION_LOOT, situation, intent)) {
        return true;
    }
    const sight_t *weakest = find_prey(situation, PREY_FOES, is_weaker);
    if (weakest != NULL) {
        return attack(situation, PREY_FOES, weakest, intent);
    }
    return seek(situation, PREY_FOES, intent);
}

/* Clients are not told which creatures give chase, so this goes by the role. One that is fighting
 * would follow somebody else, and the healthiest is the likeliest to outlive the first blows. */
static bool is_likelier_to_chase(const sight_t *foe, const sight_t *best)
{
    if (foe->link != NULL) {
        return false;
    }
    return best == NULL || foe->may_chase > best->may_chase ||
           (foe->may_chase == best->may_chase && foe->hp > best->hp);
}

bool tactics_lure(const situation_t *situation, intent_t *intent)
{
    const outlook_t *outlook = situation->outlook;
    if (outlook_is_engaged(outlook) || outlook_attacker(outlook) != NULL ||
        outlook_stance(outlook) == WARREN__VITALS__STANCE__DISENGAGING) {
        return action_aim_across(situation, intent) || action_aim(ACTION_GO, situation, intent);
    }
    if (feud_expects_pursuer(situation->feud, situation->now_us)) {
        return action_aim(ACTION_SCORE, situation, intent);
    }
    const sight_t *chaser = find_prey(situation, PREY_PURSUERS, is_likelier_to_chase);
    if (chaser != NULL) {
        return attack(situation, PREY_PURSUERS, chaser, intent);
    }
    return seek(situation, PREY_PURSUERS, intent);
}

static bool has_whim(const situation_t *situation)
{
    return g_rand_int_range(situation->dice, 0, WHIM_ONE_IN) == 0;
}

bool tactics_wander(const situation_t *situation, intent_t *intent)
{
    static const uint8_t weights[ACTION_COUNT] = {
        [ACTION_WALK] = 3, [ACTION_SIT] = 1, [ACTION_RIDE] = 2, [ACTION_USE] = 3};
    const plot_t *plot = outlook_plot(situation->outlook);
    if (plot_here(plot) == NULL) {
        return seek(situation, PREY_FLOORS, intent);
    }
    bool carries_on = plot_is_moving(plot) && !has_whim(situation);
    return (!carries_on && action_aim_any(weights, situation, intent)) ||
           action_aim(ACTION_MAP, situation, intent);
}

/* One who waits keeps moving, so that a crowd does not wall the pad in. */
bool tactics_teleport(const situation_t *situation, intent_t *intent)
{
    const outlook_t *outlook = situation->outlook;
    if (!action_aim(ACTION_TELEPORT, situation, intent)) {
        return seek(situation, PREY_PADS, intent);
    }
    if (outlook_is_engaged(outlook)) {
        return action_aim(ACTION_DISENGAGE, situation, intent);
    }
    if (!outlook_find(outlook, SHELF_PADS, intent->target)->is_busy || has_whim(situation)) {
        return true;
    }
    return action_aim(ACTION_WALK, situation, intent) ||
           action_aim(ACTION_SCORE, situation, intent);
}
