#include "actors/room/items.h"

#include "actors/room/chance.h"
#include "actors/room/ledger.h"
#include "actors/room/tally.h"

static int64_t expiry_of(const entity_t *item)
{
    const Warren__EntityState *state = item->record->state;
    return state->has_expires_at_ms ? state->expires_at_ms : STEP_NEVER;
}

/* Forgets all that held only where the item was. */
static void uproot(room_t *room, entity_t *item)
{
    room_set_expiry(room, item, STEP_NEVER);
    if (item->record->state->item == NULL) {
        return;
    }
    Warren__ItemState *state = item_edit(room, item);
    state->has_slot = false;
    record_set_text(&state->loot_group, NULL);
    record_set_text(&state->claimant, NULL);
    RECORD_CLEAR(state, claim_ends_at_ms);
}

static bool is_in_players_furniture(const entity_t *item)
{
    const Warren__ObjectState *object = entity_outermost(item)->record->state->object;
    return object != NULL && object->is_placed && (object->owner != NULL || object->rental != NULL);
}

/* A container that would expire lasts as long as the newest thing in it. */
static void start_expiry(room_t *room, entity_t *item, const step_t *step)
{
    if (entity_bearer(item) != NULL || is_in_players_furniture(item) ||
        room_has_flag(room, WARREN__ROOM_DEF__FLAG__STORAGE)) {
        return;
    }
    int64_t at_ms = step_time_after(step->now_ms, room_rules(room)->loot->drops_last_millis);
    room_set_expiry(room, item, at_ms);
    for (entity_t *around = item->holder; around != NULL; around = around->holder) {
        if (expiry_of(around) < at_ms) {
            room_set_expiry(room, around, at_ms);
        }
    }
}

void item_move(room_t *room, entity_t *item, entity_t *holder, cause_t cause, step_t *step)
{
    bool changes_hands = entity_bearer(item) != entity_bearer(holder);
    uproot(room, item);
    room_place(room, item, holder, step);
    start_expiry(room, item, step);
    ledger_record(room, item, cause, NULL, step);
    if (!changes_hands) {
        return;
    }
    entity_list_t inside = entity_forest(&item->contents, step);
    for (size_t i = 0; i < inside.count; i++) {
        uproot(room, inside.entities[i]);
        ledger_record(room, inside.entities[i], cause, item, step);
    }
}

entity_t *item_create(room_t *room, const Warren__ItemDef *def, uint32_t quantity, entity_t *holder,
                      cause_t cause, step_t *step)
{
    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    Warren__Entity model = WARREN__ENTITY__INIT;
    model.kind = WARREN__KIND__ITEM;
    model.name = def->name;
    model.template_ = def->id;
    model.quantity = quantity;
    model.state = &state;
    entity_t *item = room_add(room, &model, holder, step);
    item_modify(room, item, NULL);
    start_expiry(room, item, step);
    tally_count_created(room, item);
    ledger_record(room, item, cause, NULL, step);
    return item;
}

void item_destroy(room_t *room, entity_t *item, cause_t cause, step_t *step)
{
    entity_list_t doomed = entity_tree(item, step);
    for (size_t i = 0; i < doomed.count; i++) {
        tally_count_destroyed(room, doomed.entities[i]);
        ledger_record_end(room, doomed.entities[i], cause, i > 0 ? item : NULL, step);
    }
    room_release(room, item, step);
}

entity_t *item_split(room_t *room, entity_t *stack, uint32_t quantity, const entity_t *player,
                     step_t *step)
{
    Warren__Entity model = *stack->record;
    model.quantity = quantity;
    entity_t *part = room_add(room, &model, stack->holder, step);
    entity_edit(room, part)->entries = 0;
    entity_edit(room, stack);
    stack->record->quantity -= quantity;
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__SPLIT_OFF, player};
    ledger_record(room, stack, cause, part, step);
    cause.kind = WARREN__LEDGER_ENTRY__CAUSE__SPLIT_FROM;
    ledger_record(room, part, cause, stack, step);
    return part;
}

/* No part of a stack may go sooner than it would have gone alone. */
static void merge_lifetimes(room_t *room, entity_t *stack, const entity_t *item)
{
    bool is_stack_ambient = item_state(stack)->loot_group != NULL;
    if (item_state(item)->loot_group != NULL) {
        return;
    }
    if (is_stack_ambient) {
        record_set_text(&item_edit(room, stack)->loot_group, NULL);
    }
    if (is_stack_ambient || expiry_of(stack) < expiry_of(item)) {
        room_set_expiry(room, stack, expiry_of(item));
    }
}

void item_join(room_t *room, entity_t *stack, entity_t *item, const entity_t *player, step_t *step)
{
    entity_edit(room, stack);
    stack->record->quantity += item->record->quantity;
    merge_lifetimes(room, stack, item);
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__JOINED_INTO, player};
    ledger_record_end(room, item, cause, stack, step);
    cause.kind = WARREN__LEDGER_ENTRY__CAUSE__JOINED_BY;
    ledger_record(room, stack, cause, item, step);
    room_release(room, item, step);
}

void item_claim(room_t *room, entity_t *item, const entity_t *player, const step_t *step)
{
    if (player != NULL) {
        Warren__ItemState *state = item_edit(room, item);
        int64_t lasts_ms = room_rules(room)->loot->claim_lasts_millis;
        record_set_text(&state->claimant, player->record->id);
        RECORD_SET(state, claim_ends_at_ms, step_time_after(step->now_ms, lasts_ms));
    }
}

void item_modify(room_t *room, entity_t *item, const Warren__ModifierDef *modifier)
{
    if (item->def->stackable) {
        return;
    }
    if (modifier != NULL) {
        record_set_text(&item_edit(room, item)->modifier, modifier->id);
    }
    if (item->def->has_durability) {
        Warren__ItemState *state = item_edit(room, item);
        RECORD_SET(state, durability, item_durability_max(room->world, item));
    }
}

const Warren__ModifierDef *item_modifier(const world_t *world, const entity_t *item)
{
    return world_modifier(world, item_state(item)->modifier);
}

uint32_t item_durability_max(const world_t *world, const entity_t *item)
{
    if (item->def == NULL || !item->def->has_durability || item->def->stackable) {
        return 0;
    }
    const Warren__ModifierDef *modifier = item_modifier(world, item);
    uint64_t rate = modifier != NULL ? modifier->durability : PERCENT;
    uint64_t durability = item->def->durability * rate / PERCENT;
    return (uint32_t)CLAMP(durability, 1, UINT32_MAX);
}
