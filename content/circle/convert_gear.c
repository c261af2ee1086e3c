/* Weapons, armour, and whatever else is worn. */
#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "content/circle/figures.h"
#include "messages/mapping.h"

enum {
    WEAR_WIELD = 1 << 13,
    APPLY_NOTHING = 0,
    APPLY_ARMOR_CLASS = 17,
    APPLY_HITROLL = 18,
    APPLY_DAMROLL = 19,
};

typedef struct {
    uint64_t wear_flags;
    Warren__Slot slot;
    int armour_factor; /* CircleMUD counts armour for more on some parts of the body. */
} wearing_t;

static const wearing_t wielding = {WEAR_WIELD, WARREN__SLOT__WIELDED, 1};
static const wearing_t holding = {WEAR_WIELD | 1 << 14, WARREN__SLOT__HELD, 1};
static const wearing_t wearings[] = {
    {1 << 1, WARREN__SLOT__FINGER, 1}, {1 << 2, WARREN__SLOT__NECK, 1},
    {1 << 3, WARREN__SLOT__BODY, 3},   {1 << 4, WARREN__SLOT__HEAD, 2},
    {1 << 5, WARREN__SLOT__LEGS, 2},   {1 << 6, WARREN__SLOT__FEET, 1},
    {1 << 7, WARREN__SLOT__HANDS, 1},  {1 << 8, WARREN__SLOT__ARMS, 1},
    {1 << 9, WARREN__SLOT__SHIELD, 1}, {1 << 10, WARREN__SLOT__BACK, 1},
    {1 << 11, WARREN__SLOT__WAIST, 1}, {1 << 12, WARREN__SLOT__WRISTS, 1},
};

/* An item has one slot, though an object may have several. NULL if it has none. */
static const wearing_t *choose_wearing(const circle_object_t *source)
{
    uint64_t flags = source->wear_flags.words[0];
    if (source->type == CIRCLE_TYPE_WEAPON && (flags & wielding.wear_flags) != 0) {
        return &wielding;
    }
    if (source->type == CIRCLE_TYPE_LIGHT) {
        return &holding;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wearings); i++) {
        if ((flags & wearings[i].wear_flags) != 0) {
            return &wearings[i];
        }
    }
    return (flags & holding.wear_flags) != 0 ? &holding : NULL;
}

static Warren__WeaponDef *new_weapon(arena_t *arena, const circle_object_t *source)
{
    Warren__WeaponDef *weapon = mapping_new_message(arena, &warren__weapon_def__descriptor);
    weapon->damage = figures_dice(arena, (circle_dice_t){source->values[1], source->values[2], 0});
    return weapon;
}

static void add_armour(arena_t *arena, Warren__ItemDef *item, uint32_t absorbs)
{
    if (absorbs > 0) {
        Warren__ArmourDef *armour = mapping_new_message(arena, &warren__armour_def__descriptor);
        armour->absorbs = absorbs;
        *APPEND(arena, item->armour, item->n_armour) = armour;
    }
}

/* NULL if it would add nothing. */
static Warren__BonusDef *new_bonus(conversion_t *conversion, const circle_object_t *source,
                                   int64_t protection)
{
    int64_t hitroll = 0;
    int64_t damroll = 0;
    for (size_t i = 0; i < source->apply_count; i++) {
        const circle_apply_t *apply = &source->applies[i];
        if (apply->location == APPLY_ARMOR_CLASS) {
            protection -= apply->modifier;
        } else if (apply->location == APPLY_HITROLL) {
            hitroll += apply->modifier;
        } else if (apply->location == APPLY_DAMROLL) {
            damroll += apply->modifier;
        } else {
            conversion->omitted[OMITTED_ITEM_AFFECTS] += apply->location != APPLY_NOTHING;
        }
    }
    Warren__BonusDef *bonus =
        mapping_new_message(conversion->arena, &warren__bonus_def__descriptor);
    bonus->accuracy = figures_accuracy_bonus(hitroll);
    bonus->has_accuracy = bonus->accuracy != 0;
    bonus->dodge = figures_dodge_bonus(protection);
    bonus->has_dodge = bonus->dodge != 0;
    bonus->damage = figures_damage_bonus(damroll);
    bonus->has_damage = bonus->damage != 0;
    return bonus->has_accuracy || bonus->has_dodge || bonus->has_damage ? bonus : NULL;
}

void conversion_make_gear(conversion_t *conversion, const circle_object_t *source,
                          Warren__ItemDef *item)
{
    const wearing_t *wearing = choose_wearing(source);
    if (wearing == NULL) {
        return;
    }
    item->has_slot = true;
    item->slot = wearing->slot;
    if (wearing == &wielding) {
        item->weapon = new_weapon(conversion->arena, source);
    }
    int64_t protection =
        source->type == CIRCLE_TYPE_ARMOR ? (int64_t)source->values[0] * wearing->armour_factor : 0;
    add_armour(conversion->arena, item, figures_absorbs(protection));
    item->bonus = new_bonus(conversion, source, protection);
}
