#include "actors/room/entity.h"

bool entity_is_player(const entity_t *entity)
{
    return entity->record->kind == WARREN__KIND__PLAYER;
}

bool entity_is_awake(const entity_t *entity)
{
    return entity->presence.gateway != NULL;
}

bool entity_is_container(const entity_t *entity)
{
    if (entity_is_player(entity)) {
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
    return outermost != NULL && entity_is_player(outermost) ? outermost : NULL;
}

char *entity_name(const entity_t *entity)
{
    return entity->def != NULL ? entity->def->name : entity->record->name;
}

Warren__PlayerState *player_state(const entity_t *player)
{
    return player->record->state->player;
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

entity_t *entity_stack_for(const GQueue *queue, const Warren__ItemDef *def, uint32_t quantity,
                           const entity_t *except)
{
    if (def == NULL || !def->stackable) {
        return NULL;
    }
    for (GList *link = queue->head; link != NULL; link = link->next) {
        entity_t *stack = link->data;
        if (stack != except && stack->def == def && stack->nested == 0 &&
            (uint64_t)stack->record->quantity + quantity <= STACK_QUANTITY_MAX) {
            return stack;
        }
    }
    return NULL;
}
