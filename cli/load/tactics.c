#include "cli/load/tactics.h"

enum {
    BURDEN_MAX = 50,    /* Past this many things a fighter sheds some, to have room for loot. */
    STRAY_ONE_IN = 10,  /* So that a full room on the best way does not hold a bot for ever. */
    STEPS_MAX = 100000, /* Where no prey can be reached, the estimates would rise without end. */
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
