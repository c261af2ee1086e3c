#include "content/defaults.h"

#include "content/dice.h"
#include "messages/mapping.h"

#include <inttypes.h>

enum {
    WHOLE_PERCENT = 100,
    TIER_GAIN_PERCENT = 50, /* Of the role's dice, for each tier above the first. */
    SHORT_PURSUIT_RADIUS = 1,
    EXPERIENCE_MAX = 1000000000,
    CONTROL_CHANCE = 25, /* For each of a controller's statuses. */
    CONTROL_TURNS = 2,
};

#define STAGGERED_ID "staggered"
#define PINNED_ID "pinned"

typedef struct {
    char *hp;
    char *damage;
    char *heals;
    int64_t attack_interval_ms;
    uint32_t accuracy;
    uint32_t dodge;
    uint32_t flee_at;
    uint32_t worth; /* In minions, for experience. */
    Warren__Band band;
    Warren__PursuitDef__Mode pursuit;
} role_t;

/* A new player beats a minion bare-handed and a brute with a sword, and loses to a boss. */
static const role_t built_in_roles[] = {
    [WARREN__ROLE__MINION] = {.hp = "4-10",
                              .damage = "1d3",
                              .attack_interval_ms = 2000,
                              .accuracy = 50,
                              .dodge = 10,
                              .worth = 1,
                              .band = WARREN__BAND__ENGAGED,
                              .pursuit = WARREN__PURSUIT_DEF__MODE__SHORT},
    [WARREN__ROLE__BRUTE] = {.hp = "18-40",
                             .damage = "2d4+1",
                             .attack_interval_ms = 2000,
                             .accuracy = 60,
                             .dodge = 10,
                             .worth = 3,
                             .band = WARREN__BAND__ENGAGED,
                             .pursuit = WARREN__PURSUIT_DEF__MODE__SHORT},
    [WARREN__ROLE__BOSS] = {.hp = "60-120",
                            .damage = "2d6+1",
                            .attack_interval_ms = 1500,
                            .accuracy = 70,
                            .dodge = 20,
                            .worth = 10,
                            .band = WARREN__BAND__ENGAGED,
                            .pursuit = WARREN__PURSUIT_DEF__MODE__LONG},
    [WARREN__ROLE__ARTILLERY] = {.hp = "10-22",
                                 .damage = "1d6",
                                 .attack_interval_ms = 2000,
                                 .accuracy = 65,
                                 .dodge = 15,
                                 .flee_at = 25,
                                 .worth = 2,
                                 .band = WARREN__BAND__FAR,
                                 .pursuit = WARREN__PURSUIT_DEF__MODE__NONE},
    [WARREN__ROLE__HEALER] = {.hp = "12-24",
                              .damage = "1d3",
                              .heals = "1d4",
                              .attack_interval_ms = 2500,
                              .accuracy = 50,
                              .dodge = 20,
                              .flee_at = 35,
                              .worth = 2,
                              .band = WARREN__BAND__FAR,
                              .pursuit = WARREN__PURSUIT_DEF__MODE__NONE},
    [WARREN__ROLE__CONTROLLER] = {.hp = "12-26",
                                  .damage = "1d4",
                                  .attack_interval_ms = 2000,
                                  .accuracy = 60,
                                  .dodge = 20,
                                  .flee_at = 20,
                                  .worth = 2,
                                  .band = WARREN__BAND__NEAR,
                                  .pursuit = WARREN__PURSUIT_DEF__MODE__SHORT},
};

static Warren__RoleDef *find_role(const Warren__RoleRules *roles, Warren__Role role)
{
    Warren__RoleDef *const all[] = {
        [WARREN__ROLE__MINION] = roles->minion, [WARREN__ROLE__BRUTE] = roles->brute,
        [WARREN__ROLE__BOSS] = roles->boss,     [WARREN__ROLE__ARTILLERY] = roles->artillery,
        [WARREN__ROLE__HEALER] = roles->healer, [WARREN__ROLE__CONTROLLER] = roles->controller,
    };
    return all[role];
}

static void fill_role(Warren__RoleDef *role, const role_t *built_in)
{
    defaults_fill_text(&role->hp, built_in->hp);
    defaults_fill_text(&role->damage, built_in->damage);
    defaults_fill_text(&role->heals, built_in->heals);
    DEFAULT_FIELD(role, accuracy, built_in->accuracy);
    DEFAULT_FIELD(role, dodge, built_in->dodge);
    DEFAULT_FIELD(role, attack_interval_millis, built_in->attack_interval_ms);
    DEFAULT_FIELD(role, band, built_in->band);
    DEFAULT_FIELD(role, flee_at, built_in->flee_at);
    DEFAULT_FIELD(role, pursuit, built_in->pursuit);
}

void defaults_fill_roles(Warren__RoleRules *roles)
{
    for (size_t role = WARREN__ROLE__MINION; role < G_N_ELEMENTS(built_in_roles); role++) {
        fill_role(find_role(roles, (Warren__Role)role), &built_in_roles[role]);
    }
}

/* Reapplying does not lengthen it, so that it always ends. */
static Warren__StatusDef *add_brief_status(const filler_t *filler, char *id)
{
    Warren__StatusDef *status = mapping_new_message(filler->arena, &warren__status_def__descriptor);
    status->id = id;
    status->name = id;
    status->turns = CONTROL_TURNS;
    status->reapply = WARREN__STATUS_DEF__REAPPLY__IGNORE;
    catalog_add(filler->catalogs->statuses, &status->id, status, filler->problems);
    return status;
}

void defaults_supply_statuses(const filler_t *filler)
{
    if (catalog_find(filler->catalogs->statuses, STAGGERED_ID) == NULL) {
        add_brief_status(filler, STAGGERED_ID)->staggers = true;
    }
    if (catalog_find(filler->catalogs->statuses, PINNED_ID) == NULL) {
        add_brief_status(filler, PINNED_ID)->pins = true;
    }
}

static void give_control(const filler_t *filler, Warren__CreatureDef *creature)
{
    static char *const statuses[] = {STAGGERED_ID, PINNED_ID};
    creature->n_on_hit = G_N_ELEMENTS(statuses);
    creature->on_hit = arena_alloc(filler->arena, creature->n_on_hit * sizeof(*creature->on_hit));
    for (size_t i = 0; i < creature->n_on_hit; i++) {
        creature->on_hit[i] =
            mapping_new_message(filler->arena, &warren__status_chance__descriptor);
        creature->on_hit[i]->status = statuses[i];
        DEFAULT_FIELD(creature->on_hit[i], chance, CONTROL_CHANCE);
    }
}

static uint32_t scale(uint32_t amount, uint32_t tier)
{
    uint64_t percent = WHOLE_PERCENT + (uint64_t)(tier - 1) * TIER_GAIN_PERCENT;
    return (uint32_t)MIN(amount * percent / WHOLE_PERCENT, DICE_RESULT_MAX);
}

static void fill_dice(const filler_t *filler, char **dice, char *of_role, uint32_t tier)
{
    if (*dice == NULL && of_role != NULL && tier > 1) {
        dice_t base = dice_of(of_role);
        *dice = arena_printf(filler->arena, "%" PRIu32 "-%" PRIu32, scale(dice_min(base), tier),
                             scale(dice_max(base), tier));
    }
    defaults_fill_text(dice, of_role);
}

static void fill_figures(const filler_t *filler, Warren__CreatureDef *creature,
                         const Warren__RoleDef *role)
{
    fill_dice(filler, &creature->hp, role->hp, creature->tier);
    fill_dice(filler, &creature->damage, role->damage, creature->tier);
    fill_dice(filler, &creature->heals, role->heals, creature->tier);
    DEFAULT_FIELD(creature, accuracy, role->accuracy);
    DEFAULT_FIELD(creature, dodge, role->dodge);
    DEFAULT_FIELD(creature, attack_interval_millis, role->attack_interval_millis);
    DEFAULT_FIELD(creature, band, role->band);
    DEFAULT_FIELD(creature, flee_at, role->flee_at);
    uint64_t experience = (uint64_t)filler->content->rules->combat->experience_per_tier *
                          creature->tier * built_in_roles[creature->role].worth;
    DEFAULT_FIELD(creature, experience, (uint32_t)MIN(experience, EXPERIENCE_MAX));
}

static void fill_leash(Warren__PursuitDef *pursuit, const Warren__PursuitRules *rules)
{
    bool is_long = pursuit->mode == WARREN__PURSUIT_DEF__MODE__LONG;
    DEFAULT_FIELD(pursuit, leash_radius, is_long ? rules->long_radius : SHORT_PURSUIT_RADIUS);
    DEFAULT_FIELD(pursuit, leash_time_millis,
                  is_long ? rules->long_time_millis : rules->short_time_millis);
}

static void fill_pursuit(const filler_t *filler, Warren__CreatureDef *creature,
                         const Warren__RoleDef *role)
{
    if (creature->pursuit == NULL) {
        creature->pursuit = mapping_new_message(filler->arena, &warren__pursuit_def__descriptor);
    }
    Warren__PursuitDef *pursuit = creature->pursuit;
    Warren__PursuitDef__Mode mode = creature->npc ? WARREN__PURSUIT_DEF__MODE__NONE : role->pursuit;
    if (pursuit->has_leash_radius || pursuit->has_leash_time_millis) {
        mode = WARREN__PURSUIT_DEF__MODE__LONG;
    }
    DEFAULT_FIELD(pursuit, mode, mode);
    if (pursuit->mode != WARREN__PURSUIT_DEF__MODE__NONE) {
        fill_leash(pursuit, filler->content->rules->pursuit);
    } else {
        warren__pursuit_def__init(pursuit);
        DEFAULT_FIELD(pursuit, mode, WARREN__PURSUIT_DEF__MODE__NONE);
    }
}

static void fill_shopkeeper(Warren__CreatureDef *keeper, const Warren__Rules *rules)
{
    Warren__ShopDef *shop = keeper->shop;
    DEFAULT_FIELD(keeper, npc, true);
    DEFAULT_FIELD(keeper, protected_, true);
    DEFAULT_FIELD(shop, sell_rate, rules->shops->sell_rate);
    DEFAULT_FIELD(shop, buy_rate, rules->shops->buy_rate);
    defaults_fill_text(&shop->currency, rules->loot->currency);
    if (shop->n_hours == 0) {
        shop->hours = rules->shops->hours;
        shop->n_hours = rules->shops->n_hours;
    }
}

void defaults_fill_creature(const filler_t *filler, Warren__CreatureDef *creature)
{
    const Warren__Rules *rules = filler->content->rules;
    const Warren__RoleDef *role = find_role(rules->roles, creature->role);
    defaults_fill_text(&creature->name, creature->id);
    if (creature->shop != NULL) {
        fill_shopkeeper(creature, rules);
    }
    fill_figures(filler, creature, role);
    fill_pursuit(filler, creature, role);
    if (creature->wander != NULL) {
        DEFAULT_FIELD(creature->wander, every_millis, rules->rooms->wander_every_millis);
    }
    if (creature->role == WARREN__ROLE__CONTROLLER && creature->n_on_hit == 0) {
        give_control(filler, creature);
    }
}
