#include "actors/combat/experience.h"
#include "actors/combat/figures.h"
#include "actors/combat/gear.h"
#include "actors/combat/verbs.h"
#include "actors/room/view.h"
#include "content/dice.h"

static uint32_t shown(int64_t figure)
{
    return (uint32_t)CLAMP(figure, 0, UINT32_MAX);
}

static void add_figures(Warren__Score *score, const deed_t *deed)
{
    figures_t figures = figures_of(deed->room, deed->player);
    dice_t damage = dice_of(figures.damage);
    score->accuracy = shown(figures.accuracy);
    score->dodge = shown(figures.dodge);
    score->critical = shown(figures.critical);
    score->damage_min = shown(dice_min(damage) + figures.damage_bonus);
    score->damage_max = shown(dice_max(damage) + figures.damage_bonus);
    score->swing_ms = shown(figures.interval_ms);
    score->armour = shown(gear_armour(deed->player, NULL, deed->step) + figures.armour_bonus);
}

static Warren__Money *purse_for(Warren__Score *score, const Warren__ItemDef *def, step_t *step)
{
    for (size_t i = 0; i < score->n_money; i++) {
        if (score->money[i]->currency == def->id) {
            return score->money[i];
        }
    }
    Warren__Money *money = step_new(step, &warren__money__descriptor);
    money->currency = def->id;
    money->name = def->name;
    score->money[score->n_money++] = money;
    return money;
}

static void add_money(Warren__Score *score, const entity_t *player, step_t *step)
{
    entity_list_t carried = entity_forest(&player->contents, step);
    score->money = step_list(step, carried.count);
    for (size_t i = 0; i < carried.count; i++) {
        const entity_t *item = carried.entities[i];
        if (item->def != NULL && item->def->currency) {
            purse_for(score, item->def, step)->amount += item->record->quantity;
        }
    }
}

void verb_score(deed_t *deed)
{
    const Warren__PlayerState *state = player_state(deed->player);
    Warren__Score *score = step_new(deed->step, &warren__score__descriptor);
    score->player = view_thing(deed->player, deed->step);
    score->level = state->level;
    score->experience = state->experience;
    if (state->level < room_rules(deed->room)->players->level_max) {
        RECORD_SET(score, next_level_at, experience_to_pass(deed->room, state->level));
    }
    score->kills = state->kills;
    score->deaths = state->deaths;
    entity_list_t gear = gear_of(deed->player, deed->step);
    score->equipment = view_things(gear, deed->step);
    score->n_equipment = gear.count;
    add_figures(score, deed);
    add_money(score, deed->player, deed->step);
    deed->reply.body_case = WARREN__REPLY__BODY_SCORE;
    deed->reply.score = score;
}
