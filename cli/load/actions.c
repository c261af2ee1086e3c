#include "cli/load/actions.h"

#include "cli/load/footwork.h"

#include <string.h>

/* The odds of taking an exit. Handoffs are what moves are there to test, and a bot in a dead end
 * tests nothing more. */
enum {
    ODDS_DEAD_END = 0,
    ODDS_SAME_SHARD = 1,
    ODDS_OTHER_SHARD = 3,
};

static uint32_t roll(const situation_t *situation, uint32_t sides)
{
    return (uint32_t)g_rand_int_range(situation->dice, 0, (int32_t)sides);
}

static bool pick_id(const situation_t *situation, shelf_t shelf, const char **id)
{
    const sight_t *sight = footwork_pick_near(situation, shelf);
    *id = sight != NULL ? sight->id : NULL;
    return sight != NULL;
}

static bool sees(const outlook_t *outlook, shelf_t shelf, const char *id)
{
    return outlook_find(outlook, shelf, id) != NULL;
}

static bool aim_tell(const situation_t *situation, intent_t *intent)
{
    intent->target = situation->friend;
    return intent->target != NULL;
}

static uint32_t odds_of(const situation_t *situation, const sight_t *exit)
{
    if (atlas_is_dead_end(situation->atlas, exit->link)) {
        return ODDS_DEAD_END;
    }
    bool crosses =
        atlas_shards_differ(situation->atlas, outlook_room(situation->outlook), exit->link);
    return crosses ? ODDS_OTHER_SHARD : ODDS_SAME_SHARD;
}

void action_aim_through(const outlook_t *outlook, const sight_t *exit, intent_t *intent)
{
    if (exit->is_closed) {
        *intent = (intent_t){.kind = ACTION_OPEN, .target = exit->id};
    } else if (outlook_is_engaged(outlook)) {
        *intent = (intent_t){.kind = ACTION_DISENGAGE};
    } else {
        *intent = (intent_t){.kind = ACTION_GO, .target = exit->id};
    }
}

static bool aim_go(const situation_t *situation, intent_t *intent)
{
    const sight_t *chosen = outlook_pick(situation->outlook, SHELF_EXITS, situation->dice);
    uint32_t total = 0;
    for (uint32_t i = 0; i < outlook_count(situation->outlook, SHELF_EXITS); i++) {
        const sight_t *exit = outlook_at(situation->outlook, SHELF_EXITS, i);
        uint32_t odds = odds_of(situation, exit);
        total += odds;
        if (odds > 0 && roll(situation, total) < odds) {
            chosen = exit;
        }
    }
    if (chosen != NULL) {
        action_aim_through(situation->outlook, chosen, intent);
    }
    return chosen != NULL;
}

static bool can_go(const outlook_t *outlook, const intent_t *intent)
{
    const sight_t *exit = outlook_find(outlook, SHELF_EXITS, intent->target);
    return exit != NULL && !exit->is_closed && !outlook_is_engaged(outlook) &&
           !outlook_is_hampered(outlook);
}

static bool can_open(const outlook_t *outlook, const intent_t *intent)
{
    const sight_t *exit = outlook_find(outlook, SHELF_EXITS, intent->target);
    return exit != NULL && exit->is_closed;
}

static bool aim_get(const situation_t *situation, intent_t *intent)
{
    return pick_id(situation, SHELF_FLOOR, &intent->target);
}

static bool aim_loot(const situation_t *situation, intent_t *intent)
{
    return pick_id(situation, SHELF_SPOILS, &intent->target);
}

static bool can_get(const outlook_t *outlook, const intent_t *intent)
{
    return sees(outlook, SHELF_FLOOR, intent->target);
}

static bool aim_drop(const situation_t *situation, intent_t *intent)
{
    uint32_t held = outlook_count(situation->outlook, SHELF_HELD);
    uint32_t carried = held + outlook_count(situation->outlook, SHELF_BAGS);
    if (carried == 0) {
        return false;
    }
    shelf_t shelf = roll(situation, carried) < held ? SHELF_HELD : SHELF_BAGS;
    return pick_id(situation, shelf, &intent->target);
}

static bool can_drop(const outlook_t *outlook, const intent_t *intent)
{
    return sees(outlook, SHELF_HELD, intent->target) || sees(outlook, SHELF_BAGS, intent->target);
}

static bool aim_put(const situation_t *situation, intent_t *intent)
{
    return pick_id(situation, SHELF_HELD, &intent->target) &&
           pick_id(situation, SHELF_BAGS, &intent->other);
}

static bool can_put(const outlook_t *outlook, const intent_t *intent)
{
    return sees(outlook, SHELF_HELD, intent->target) && sees(outlook, SHELF_BAGS, intent->other);
}

static bool aim_unpack(const situation_t *situation, intent_t *intent)
{
    const sight_t *packed = outlook_pick(situation->outlook, SHELF_PACKED, situation->dice);
    if (packed == NULL) {
        return false;
    }
    intent->target = packed->id;
    intent->other = packed->link;
    return true;
}

static bool can_unpack(const outlook_t *outlook, const intent_t *intent)
{
    const sight_t *packed = outlook_find(outlook, SHELF_PACKED, intent->target);
    return packed != NULL && strcmp(packed->link, intent->other) == 0;
}

static bool aim_give(const situation_t *situation, intent_t *intent)
{
    return aim_drop(situation, intent) && pick_id(situation, SHELF_PLAYERS, &intent->other);
}

static bool can_give(const outlook_t *outlook, const intent_t *intent)
{
    return can_drop(outlook, intent) && sees(outlook, SHELF_PLAYERS, intent->other);
}

/* Only a lair is known not to be a safe room. */
static bool aim_attack(const situation_t *situation, intent_t *intent)
{
    return !outlook_is_engaged(situation->outlook) &&
           atlas_is_lair(situation->atlas, PREY_FOES, outlook_room(situation->outlook)) &&
           pick_id(situation, SHELF_FOES, &intent->target);
}

static bool can_attack(const outlook_t *outlook, const intent_t *intent)
{
    return sees(outlook, SHELF_FOES, intent->target) && !outlook_has_fallen(outlook);
}

static bool can_disengage(const outlook_t *outlook, G_GNUC_UNUSED const intent_t *intent)
{
    return !outlook_is_hampered(outlook) &&
           outlook_stance(outlook) != WARREN__VITALS__STANCE__EXPOSED;
}

static bool is_slot_free(const outlook_t *outlook, Warren__Slot slot)
{
    for (uint32_t i = 0; i < outlook_count(outlook, SHELF_WORN); i++) {
        if (outlook_at(outlook, SHELF_WORN, i)->slot == slot) {
            return false;
        }
    }
    return true;
}

static bool aim_equip(const situation_t *situation, intent_t *intent)
{
    for (uint32_t i = 0; i < outlook_count(situation->outlook, SHELF_GEAR); i++) {
        const sight_t *gear = outlook_at(situation->outlook, SHELF_GEAR, i);
        bool suits_verb = (gear->slot == WARREN__SLOT__WIELDED) == (intent->kind == ACTION_WIELD);
        if (suits_verb && is_slot_free(situation->outlook, gear->slot)) {
            intent->target = gear->id;
            return true;
        }
    }
    return false;
}

static bool can_equip(const outlook_t *outlook, const intent_t *intent)
{
    const sight_t *gear = outlook_find(outlook, SHELF_GEAR, intent->target);
    return gear != NULL && is_slot_free(outlook, gear->slot);
}

static bool has_floor(const outlook_t *outlook, G_GNUC_UNUSED const intent_t *intent)
{
    return plot_here(outlook_plot(outlook)) != NULL;
}

const action_t action_table[ACTION_COUNT] = {
    [ACTION_LOOK] = {.name = "look", .verb = "look"},
    [ACTION_SAY] = {.name = "say",
                    .verb = "say",
                    .text = "Has anyone seen the ferry come in today?"},
    [ACTION_EMOTE] = {.name = "emote", .verb = "emote", .text = "waves to everyone."},
    [ACTION_TELL] = {.name = "tell", .verb = "tell", .text = "Where are you?", .aim = aim_tell},
    [ACTION_WHO] = {.name = "who", .verb = "who"},
    [ACTION_INVENTORY] = {.name = "inventory", .verb = "inventory"},
    [ACTION_SCORE] = {.name = "score", .verb = "score"},
    [ACTION_GO] = {"go", "go", NULL, aim_go, can_go, .needs_space = true},
    [ACTION_OPEN] = {.name = "open", .verb = "open", .is_possible = can_open},
    [ACTION_GET] = {"get", "get", NULL, aim_get, can_get, .needs_space = true},
    [ACTION_LOOT] = {"loot", "get", NULL, aim_loot, can_get, .needs_space = true},
    [ACTION_DROP] = {"drop", "drop", NULL, aim_drop, can_drop, .needs_space = true},
    [ACTION_PUT] = {"put", "put", NULL, aim_put, can_put, .needs_space = true},
    [ACTION_UNPACK] = {"unpack", "get", NULL, aim_unpack, can_unpack, .needs_space = true},
    [ACTION_GIVE] = {"give", "give", NULL, aim_give, can_give, .needs_space = true},
    [ACTION_ATTACK] = {"attack", "attack", NULL, aim_attack, .is_possible = can_attack},
    [ACTION_DISENGAGE] = {.name = "disengage", .verb = "disengage", .is_possible = can_disengage},
    [ACTION_WIELD] = {"wield", "wield", NULL, aim_equip, .is_possible = can_equip},
    [ACTION_WEAR] = {"wear", "wear", NULL, aim_equip, .is_possible = can_equip},
    [ACTION_MAP] = {.name = "map", .verb = "map", .is_possible = has_floor},
    [ACTION_USE] = {"use", "use", NULL, footwork_aim_use, .is_possible = footwork_can_use},
    [ACTION_WALK] = {"walk", "walk", NULL, footwork_aim_stroll, footwork_can_walk,
                     .takes_tile = true, .walks = true},
    [ACTION_RIDE] = {"ride", "walk", NULL, footwork_aim_ride, footwork_can_walk, .takes_tile = true,
                     .walks = true},
    [ACTION_APPROACH] = {"approach", "walk", NULL, NULL, footwork_can_approach, .walks = true},
    [ACTION_SIT] = {"sit", "sit", NULL, footwork_aim_sit, footwork_can_sit, .walks = true},
    [ACTION_TELEPORT] = {"teleport", "use", NULL, footwork_aim_teleport, footwork_can_teleport,
                         .walks = true},
    [ACTION_LINE] = {.name = "line"},
};

bool action_moves_an_item(action_kind_t kind)
{
    return kind >= ACTION_GET && kind <= ACTION_GIVE;
}

bool action_aim(action_kind_t kind, const situation_t *situation, intent_t *intent)
{
    *intent = (intent_t){.kind = kind};
    return action_table[kind].aim == NULL || action_table[kind].aim(situation, intent);
}

bool action_aim_any(const uint8_t weights[ACTION_COUNT], const situation_t *situation,
                    intent_t *intent)
{
    int32_t total = 0;
    for (action_kind_t kind = 0; kind < ACTION_COUNT; kind++) {
        int32_t weight = weights[kind];
        intent_t candidate;
        if (weight == 0 || !action_aim(kind, situation, &candidate)) {
            continue;
        }
        total += weight;
        if (g_rand_int_range(situation->dice, 0, total) < weight) {
            *intent = candidate;
        }
    }
    return total > 0;
}

bool action_aim_across(const situation_t *situation, intent_t *intent)
{
    for (uint32_t i = 0; i < outlook_count(situation->outlook, SHELF_EXITS); i++) {
        const sight_t *exit = outlook_at(situation->outlook, SHELF_EXITS, i);
        if (odds_of(situation, exit) == ODDS_OTHER_SHARD) {
            action_aim_through(situation->outlook, exit, intent);
            return true;
        }
    }
    return false;
}

bool action_was_fairly_refused(const intent_t *intent, const outlook_t *outlook, Warren__Code code)
{
    const action_t *action = &action_table[intent->kind];
    switch (code) {
    case WARREN__CODE__FULL:
        return action->needs_space;
    case WARREN__CODE__NOT_FOUND:
    case WARREN__CODE__NOT_ALLOWED:
        return action->is_possible != NULL &&
               (outlook == NULL || !action->is_possible(outlook, intent) ||
                (code == WARREN__CODE__NOT_ALLOWED &&
                 footwork_out_of_reach(outlook, intent) != NULL));
    case WARREN__CODE__BUSY:
        if (intent->kind == ACTION_TELEPORT) {
            return outlook == NULL || footwork_finds_pad_busy(outlook);
        }
        /* Death overtook a move. */
        return intent->kind == ACTION_GO && outlook != NULL && outlook_has_died(outlook);
    default:
        return false;
    }
}
