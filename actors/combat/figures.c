#include "actors/combat/figures.h"

#include "actors/combat/fighter.h"
#include "actors/room/chance.h"
#include "actors/room/items.h"

enum {
    HASTE_MIN = -90,
    HASTE_MAX = 1000,
    ENRAGED_HASTE = 50,
    INTERVAL_MIN_MS = 10,
    INTERVAL_MAX_MS = 1000000000,
};

static uint32_t levels_gained(const entity_t *player)
{
    return MAX(player_state(player)->level, 1) - 1;
}

static int64_t bounded_interval(double interval_ms)
{
    return (int64_t)CLAMP(interval_ms, INTERVAL_MIN_MS, INTERVAL_MAX_MS);
}

static figures_t of_creature(const entity_t *creature)
{
    const Warren__CreatureDef *def = fighter_template(creature);
    return (figures_t){
        .accuracy = creature_state(creature)->accuracy,
        .dodge = def->dodge,
        .initiative = def->initiative,
        .haste = fighter_is_enraged(creature) ? ENRAGED_HASTE : 0,
        .interval_ms = creature_state(creature)->attack_interval_ms,
        .damage = def->damage,
        .damage_type = def->damage_type,
        .reach = def->band,
        .on_hit = def->on_hit,
        .n_on_hit = def->n_on_hit,
    };
}

static entity_t *find_weapon(const entity_t *player)
{
    entity_t *found = NULL;
    for (GList *link = player->contents.head; link != NULL; link = link->next) {
        entity_t *item = link->data;
        if (item_state(item)->has_slot && item->def != NULL && item->def->weapon != NULL &&
            (found == NULL || item_state(item)->slot == WARREN__SLOT__WIELDED)) {
            found = item;
        }
    }
    return found;
}

static figures_t of_player(const Warren__Rules *rules, const entity_t *player)
{
    const Warren__PlayerRules *players = rules->players;
    figures_t figures = {
        .accuracy =
            players->accuracy + (int64_t)levels_gained(player) * players->accuracy_per_level,
        .dodge = players->dodge,
        .critical = rules->combat->unarmed_critical,
        .initiative = players->initiative,
        .damage = rules->combat->unarmed_damage,
        .reach = WARREN__BAND__ENGAGED,
        .weapon = find_weapon(player),
    };
    double speed = rules->combat->unarmed_speed;
    if (figures.weapon != NULL) {
        const Warren__WeaponDef *weapon = figures.weapon->def->weapon;
        speed = weapon->speed;
        figures.critical = weapon->critical;
        figures.damage = weapon->damage;
        figures.damage_type = weapon->damage_type;
        figures.reach = weapon->reach;
        figures.on_hit = weapon->on_hit;
        figures.n_on_hit = weapon->n_on_hit;
    }
    figures.interval_ms = bounded_interval((double)rules->combat->swing_millis * speed);
    return figures;
}

static void add_bonus(figures_t *figures, const Warren__BonusDef *bonus)
{
    if (bonus != NULL) {
        figures->accuracy += bonus->accuracy;
        figures->dodge += bonus->dodge;
        figures->critical += bonus->critical;
        figures->damage_bonus += bonus->damage;
        figures->armour_bonus += bonus->armour;
        figures->haste += bonus->haste;
    }
}

static void add_bonuses(figures_t *figures, const world_t *world, const entity_t *being)
{
    for (GList *link = being->contents.head; link != NULL; link = link->next) {
        const entity_t *item = link->data;
        if (item_state(item)->has_slot && item->def != NULL) {
            const Warren__ModifierDef *modifier = item_modifier(world, item);
            add_bonus(figures, item->def->bonus);
            add_bonus(figures, modifier != NULL ? modifier->bonus : NULL);
        }
    }
    const Warren__FighterState *fighter = fighter_state(being);
    for (size_t i = 0; i < fighter->n_statuses; i++) {
        const Warren__StatusDef *status = world_status(world, fighter->statuses[i]->id);
        add_bonus(figures, status != NULL ? status->bonus : NULL);
    }
}

figures_t figures_of(const room_t *room, const entity_t *being)
{
    figures_t figures =
        entity_is_player(being) ? of_player(room_rules(room), being) : of_creature(being);
    add_bonuses(&figures, room->world, being);
    figures.accuracy = CLAMP(figures.accuracy, 0, PERCENT);
    figures.dodge = CLAMP(figures.dodge, 0, PERCENT);
    figures.critical = CLAMP(figures.critical, 0, PERCENT);
    int64_t pace = PERCENT + CLAMP(figures.haste, HASTE_MIN, HASTE_MAX);
    figures.interval_ms = bounded_interval((double)figures.interval_ms * PERCENT / (double)pace);
    return figures;
}

int64_t figures_stride_ms(const room_t *room, const figures_t *figures)
{
    int64_t swing_ms = bounded_interval((double)room_rules(room)->combat->swing_millis);
    return MIN(figures->interval_ms, swing_ms);
}

uint32_t figures_full_health(const room_t *room, const entity_t *player)
{
    const Warren__PlayerRules *rules = room_rules(room)->players;
    uint64_t health = rules->hp + (uint64_t)levels_gained(player) * rules->hp_per_level;
    return (uint32_t)MIN(health, UINT32_MAX);
}
