#include "actors/combat/gear.h"

#include "actors/combat/fighter.h"
#include "actors/room/items.h"
#include "actors/room/story.h"

#include <stdlib.h>

static int compare_slots(const void *left, const void *right)
{
    return (int)item_state(*(entity_t *const *)left)->slot -
           (int)item_state(*(entity_t *const *)right)->slot;
}

static bool is_equipped(const entity_t *item)
{
    return item_state(item)->has_slot;
}

entity_list_t gear_of(const entity_t *being, step_t *step)
{
    entity_list_t gear = entity_list_filter(entity_list(&being->contents, step), is_equipped);
    if (gear.count > 1) {
        qsort(gear.entities, gear.count, sizeof(entity_t *), compare_slots);
    }
    return gear;
}

static int64_t absorbs(Warren__ArmourDef *const *armour, size_t count, const char *damage_type)
{
    int64_t general = 0;
    for (size_t i = 0; i < count; i++) {
        if (armour[i]->damage_type == NULL) {
            general = armour[i]->absorbs;
        } else if (g_strcmp0(armour[i]->damage_type, damage_type) == 0) {
            return armour[i]->absorbs;
        }
    }
    return general;
}

static bool wears_out(const entity_t *item)
{
    return item->def != NULL && item->def->has_durability && item_state(item)->has_durability &&
           entity_is_player(item->holder);
}

static int64_t hide_absorbs(const entity_t *being, const char *damage_type)
{
    const Warren__CreatureDef *def = fighter_template(being);
    return absorbs(def->armour, def->n_armour, damage_type);
}

static int64_t piece_absorbs(const entity_t *item, const char *damage_type)
{
    const Warren__ItemDef *def = item->def;
    int64_t most = def != NULL ? absorbs(def->armour, def->n_armour, damage_type) : 0;
    return wears_out(item) ? MIN(most, item_state(item)->durability) : most;
}

int64_t gear_armour(const entity_t *being, const char *damage_type, step_t *step)
{
    int64_t total = hide_absorbs(being, damage_type);
    entity_list_t gear = gear_of(being, step);
    for (size_t i = 0; i < gear.count; i++) {
        total += piece_absorbs(gear.entities[i], damage_type);
    }
    return total;
}

int64_t gear_absorb(room_t *room, entity_t *being, int64_t damage, const char *damage_type,
                    step_t *step)
{
    damage -= hide_absorbs(being, damage_type);
    entity_list_t gear = gear_of(being, step);
    for (size_t i = 0; i < gear.count && damage > 0; i++) {
        int64_t most = piece_absorbs(gear.entities[i], damage_type);
        gear_wear(room, gear.entities[i], MIN(most, damage));
        damage -= most;
    }
    return MAX(damage, 0);
}

void gear_wear(room_t *room, entity_t *item, int64_t amount)
{
    if (amount > 0 && wears_out(item)) {
        Warren__ItemState *state = item_edit(room, item);
        state->durability -= (uint32_t)MIN(amount, state->durability);
    }
}

void gear_discard_broken(room_t *room, entity_t *being, step_t *step)
{
    entity_list_t gear = gear_of(being, step);
    for (size_t i = 0; i < gear.count; i++) {
        entity_t *item = gear.entities[i];
        if (!wears_out(item) || item_state(item)->durability > 0) {
            continue;
        }
        entity_list_t spilled = entity_list(&item->contents, step);
        for (size_t j = 0; j < spilled.count; j++) {
            cause_t taken = {WARREN__LEDGER_ENTRY__CAUSE__GET, being};
            item_move(room, spilled.entities[j], being, taken, step);
        }
        item_destroy(room, item, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__BROKEN, being}, step);
        story_t story = {.kind = "broken",
                         .pattern = "$A {lose|loses} $I: it breaks!",
                         .actor = being,
                         .thing = item,
                         .others = spilled};
        story_tell(room, &story, step);
    }
}
