#include "actors/room/goods.h"

#include "actors/objects/object.h"

static uint32_t left_of(uint32_t limit, uint32_t used)
{
    return limit > used ? limit - used : 0;
}

uint32_t goods_space(const room_t *room, const entity_t *holder)
{
    const entity_t *bearer = entity_bearer(holder);
    uint32_t space = bearer != NULL ? left_of(CARRIED_MAX, bearer->nested)
                                    : left_of(ROOM_ITEMS_MAX, room->floor_items);
    if (holder != NULL && entity_is_item(holder)) {
        uint32_t capacity = holder->def != NULL ? holder->def->capacity : 0;
        space = MIN(space, left_of(capacity, holder->contents.length));
    }
    return space;
}

static entity_t *stack_of_group(const GQueue *place, const goods_t *goods)
{
    for (GList *link = place->head; goods->def->stackable && link != NULL; link = link->next) {
        entity_t *stack = link->data;
        if (stack->def == goods->def &&
            g_strcmp0(item_state(stack)->loot_group, goods->loot_group) == 0 &&
            (uint64_t)stack->record->quantity + goods->quantity <= STACK_QUANTITY_MAX) {
            return stack;
        }
    }
    return NULL;
}

static bool lands_on_a_tile(const room_t *room, const entity_t *holder)
{
    return holder == NULL && room->ground != NULL;
}

static Warren__Spot landing(const room_t *room, const goods_t *goods)
{
    return goods->at != NULL ? *goods->at : room_entry(room);
}

static void lay_down(room_t *room, entity_t *item, const Warren__Spot *at)
{
    Warren__Spot spot = WARREN__SPOT__INIT;
    spot.x = at->x;
    spot.y = at->y;
    RECORD_SET(&spot, z, at->z);
    room_set_spot(room, item, &spot);
    room_note_floor_change(room, item);
}

static entity_t *stack_to_join(const room_t *room, const goods_t *goods, const entity_t *holder)
{
    const GQueue *place = holder != NULL ? &holder->contents : &room->floor;
    if (goods->keeps_to_group) {
        return stack_of_group(place, goods);
    }
    if (goods->claimant != NULL) {
        return NULL;
    }
    if (!lands_on_a_tile(room, holder)) {
        return entity_stack_for(place, goods->def, goods->quantity, NULL, NULL);
    }
    Warren__Spot spot = landing(room, goods);
    return entity_stack_for(place, goods->def, goods->quantity, &spot, NULL);
}

uint32_t goods_bulk(const room_t *room, const goods_t *goods, const entity_t *holder)
{
    if (!goods->def->stackable) {
        return goods->quantity;
    }
    if (goods->quantity == 0 || stack_to_join(room, goods, holder) != NULL) {
        return 0;
    }
    return (goods->quantity - 1) / STACK_QUANTITY_MAX + 1;
}

static const Warren__ModifierDef *choose_modifier(const room_t *room, const goods_t *goods,
                                                  chance_t *chance)
{
    const Warren__ItemDef *def = goods->def;
    for (size_t i = 0; goods->modifier == NULL && chance != NULL && i < def->n_modifiers; i++) {
        if (chance_hits(chance, def->modifiers[i]->chance)) {
            return world_modifier(room->world, def->modifiers[i]->modifier);
        }
    }
    return goods->modifier;
}

static void label(room_t *room, entity_t *item, const goods_t *goods, const step_t *step)
{
    if (goods->loot_group != NULL) {
        record_set_text(&item_edit(room, item)->loot_group, goods->loot_group);
        room_set_expiry(room, item, STEP_NEVER);
    }
    item_claim(room, item, goods->claimant, step);
}

entity_list_t goods_grant(room_t *room, const goods_t *goods, entity_t *holder, cause_t cause,
                          chance_t *chance, step_t *step)
{
    entity_t *stack = goods->quantity > 0 ? stack_to_join(room, goods, holder) : NULL;
    uint32_t count = stack != NULL ? 1 : goods_bulk(room, goods, holder);
    if (stack == NULL) {
        count = MIN(count, goods_space(room, holder));
    }
    entity_list_t made = {.entities = step_list(step, count)};
    uint32_t left = goods->quantity;
    while (made.count < count) {
        uint32_t quantity = goods->def->stackable ? MIN(left, STACK_QUANTITY_MAX) : 1;
        entity_t *item = item_create(room, goods->def, quantity, holder, cause, step);
        item_modify(room, item, choose_modifier(room, goods, chance));
        label(room, item, goods, step);
        if (goods->at != NULL && lands_on_a_tile(room, holder)) {
            lay_down(room, item, goods->at);
        }
        if (stack != NULL) {
            item_join(room, stack, item, cause.player, step);
        }
        made.entities[made.count++] = stack != NULL ? stack : item;
        left -= quantity;
    }
    return made;
}

void goods_grant_kit(room_t *room, Warren__KitDef *const *kit, size_t count, entity_t *holder,
                     chance_t *chance, step_t *step)
{
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__KIT};
    for (size_t i = 0; i < count; i++) {
        goods_t goods = {.def = world_item(room->world, kit[i]->item),
                         .quantity = chance_throw(chance, kit[i]->quantity)};
        entity_list_t made = goods_grant(room, &goods, holder, cause, chance, step);
        if (made.count == 0) {
            continue;
        }
        if (kit[i]->equipped && goods.def->has_slot && !entity_is_item(holder) &&
            entity_in_slot(holder, goods.def->slot) == NULL) {
            Warren__ItemState *state = item_edit(room, made.entities[0]);
            RECORD_SET(state, slot, goods.def->slot);
        }
        for (size_t copy = 0; copy < made.count; copy++) {
            goods_grant_kit(room, kit[i]->contents, kit[i]->n_contents, made.entities[copy], chance,
                            step);
        }
    }
}

uint64_t goods_count(const entity_t *being, const Warren__ItemDef *def, step_t *step)
{
    entity_list_t carried = object_unsealed(entity_forest(&being->contents, step));
    uint64_t units = 0;
    for (size_t i = 0; i < carried.count; i++) {
        units += carried.entities[i]->def == def ? carried.entities[i]->record->quantity : 0;
    }
    return units;
}

entity_list_t goods_spend(room_t *room, entity_t *being, const Warren__ItemDef *def,
                          uint64_t quantity, cause_t cause, step_t *step)
{
    entity_list_t carried = object_unsealed(entity_forest(&being->contents, step));
    entity_list_t spent = {.entities = carried.entities};
    for (size_t i = 0; i < carried.count && quantity > 0; i++) {
        entity_t *item = carried.entities[i];
        if (item->def != def || item->nested > 0) {
            continue;
        }
        spent.entities[spent.count++] = item;
        if (quantity < item->record->quantity) {
            item = item_split(room, item, (uint32_t)quantity, cause.player, step);
        }
        quantity -= item->record->quantity;
        item_destroy(room, item, cause, step);
    }
    return spent;
}
