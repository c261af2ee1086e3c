#include "actors/room/entity.h"

bool entity_is_player(const entity_t *entity)
{
    return entity->record->kind == WARREN__KIND__PLAYER;
}

bool entity_is_creature(const entity_t *entity)
{
    Warren__Kind kind = entity->record->kind;
    return kind == WARREN__KIND__CREATURE || kind == WARREN__KIND__NPC;
}

bool entity_is_item(const entity_t *entity)
{
    return entity->record->kind == WARREN__KIND__ITEM;
}

bool entity_is_present(const entity_t *entity)
{
    if (entity == NULL || entity->is_gone || entity_is_item(entity)) {
        return false;
    }
    return entity_is_creature(entity) || entity_is_awake(entity) ||
           player_state(entity)->has_lingers_until_ms;
}

bool entity_is_awake(const entity_t *entity)
{
    return entity->presence.gateway != NULL;
}

bool entity_is_container(const entity_t *entity)
{
    if (!entity_is_item(entity)) {
        return false;
    }
    /* What was put in stays within reach, even if the template has since changed or gone. */
    return entity->nested > 0 || (entity->def != NULL && entity->def->has_capacity);
}

bool entity_is_within(const entity_t *entity, const entity_t *outer)
{
    while (entity != NULL && entity != outer) {
        entity = entity->holder;
    }
    return entity != NULL;
}

const entity_t *entity_outermost(const entity_t *entity)
{
    while (entity->holder != NULL) {
        entity = entity->holder;
    }
    return entity;
}

const entity_t *entity_bearer(const entity_t *entity)
{
    const entity_t *outermost = entity == NULL ? NULL : entity_outermost(entity);
    return outermost != NULL && !entity_is_item(outermost) ? outermost : NULL;
}

char *entity_name(const entity_t *entity)
{
    if (entity->creature != NULL) {
        return entity->creature->name;
    }
    return entity->def != NULL ? entity->def->name : entity->record->name;
}

const Warren__PlayerState *player_state(const entity_t *player)
{
    return player->record->state->player;
}

const Warren__FighterState *fighter_state(const entity_t *being)
{
    return being->record->state->fighter;
}

const Warren__CreatureState *creature_state(const entity_t *creature)
{
    return creature->record->state->creature;
}

const Warren__ItemState *item_state(const entity_t *item)
{
    static const Warren__ItemState plain = WARREN__ITEM_STATE__INIT;
    return item->record->state->item != NULL ? item->record->state->item : &plain;
}

const Warren__Spot *entity_spot(const entity_t *entity)
{
    return entity->record->state->spot;
}

entity_t *entity_target(const room_t *room, const entity_t *being)
{
    entity_t *target = room_entity(room, fighter_state(being)->target);
    return entity_is_present(target) ? target : NULL;
}

static bool is_target_of_any(const GQueue *beings, const entity_t *being)
{
    for (GList *link = beings->head; link != NULL; link = link->next) {
        if (g_strcmp0(fighter_state(link->data)->target, being->record->id) == 0) {
            return true;
        }
    }
    return false;
}

bool entity_is_in_a_fight(const room_t *room, const entity_t *being)
{
    return entity_target(room, being) != NULL || is_target_of_any(&room->creatures, being) ||
           is_target_of_any(&room->awake, being) || is_target_of_any(&room->lingering, being);
}

const char *entity_claimant(const entity_t *item, int64_t now_ms)
{
    const Warren__ItemState *state = item_state(item);
    return now_ms < state->claim_ends_at_ms ? state->claimant : NULL;
}

entity_t *entity_in_slot(const entity_t *being, Warren__Slot slot)
{
    for (GList *link = being->contents.head; link != NULL; link = link->next) {
        const Warren__ItemState *state = item_state(link->data);
        if (state->has_slot && state->slot == slot) {
            return link->data;
        }
    }
    return NULL;
}

Warren__Link player_link(const entity_t *player)
{
    Warren__Link link = WARREN__LINK__INIT;
    link.gateway = (char *)player->presence.gateway;
    link.session = player->presence.session;
    return link;
}

static void append_queue(entity_list_t *list, const GQueue *queue)
{
    for (GList *link = queue->head; link != NULL; link = link->next) {
        list->entities[list->count++] = link->data;
    }
}

static void append_contents(entity_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        append_queue(list, &list->entities[i]->contents);
    }
}

entity_list_t entity_list(const GQueue *queue, step_t *step)
{
    entity_list_t list = {.entities = step_list(step, queue->length)};
    append_queue(&list, queue);
    return list;
}

entity_list_t entity_list_copy(entity_list_t list, step_t *step)
{
    entity_list_t copy = {.entities = step_list(step, list.count), .count = list.count};
    for (size_t i = 0; i < list.count; i++) {
        copy.entities[i] = list.entities[i];
    }
    return copy;
}

entity_list_t entity_list_filter(entity_list_t list, bool (*passes)(const entity_t *entity))
{
    entity_list_t kept = {.entities = list.entities};
    for (size_t i = 0; i < list.count; i++) {
        if (passes(list.entities[i])) {
            kept.entities[kept.count++] = list.entities[i];
        }
    }
    return kept;
}

entity_list_t entity_beings(const room_t *room, step_t *step)
{
    size_t total = room->awake.length + room->lingering.length + room->creatures.length;
    entity_list_t list = {.entities = step_list(step, total)};
    append_queue(&list, &room->awake);
    append_queue(&list, &room->lingering);
    append_queue(&list, &room->creatures);
    return list;
}

entity_list_t entity_forest(const GQueue *queue, step_t *step)
{
    size_t total = queue->length;
    for (GList *link = queue->head; link != NULL; link = link->next) {
        total += ((entity_t *)link->data)->nested;
    }
    entity_list_t list = {.entities = step_list(step, total)};
    append_queue(&list, queue);
    append_contents(&list);
    return list;
}

entity_list_t entity_tree(entity_t *entity, step_t *step)
{
    entity_list_t list = {.entities = step_list(step, entity->nested + 1), .count = 1};
    list.entities[0] = entity;
    append_contents(&list);
    return list;
}

static bool is_part_used(const entity_t *item)
{
    const Warren__ObjectState *object = item->record->state->object;
    return object != NULL && object->uses > 0 && item->def->max_uses >= 0;
}

static bool lies_at(const entity_t *item, const Warren__Spot *at)
{
    const Warren__Spot *spot = entity_spot(item);
    return at == NULL || (spot != NULL && spot->x == at->x && spot->y == at->y);
}

entity_t *entity_stack_for(const GQueue *queue, const Warren__ItemDef *def, uint32_t quantity,
                           const Warren__Spot *at, const entity_t *except)
{
    if (def == NULL || !def->stackable || (except != NULL && is_part_used(except))) {
        return NULL;
    }
    for (GList *link = queue->head; link != NULL; link = link->next) {
        entity_t *stack = link->data;
        const Warren__ObjectState *object = stack->record->state->object;
        if (stack != except && stack->def == def && stack->nested == 0 && !is_part_used(stack) &&
            lies_at(stack, at) && (object == NULL || !object->is_placed) &&
            !item_state(stack)->has_slot && item_state(stack)->claimant == NULL &&
            (uint64_t)stack->record->quantity + quantity <= STACK_QUANTITY_MAX) {
            return stack;
        }
    }
    return NULL;
}
