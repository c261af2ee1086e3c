#include "actors/scripts/listeners.h"

#include "actors/scripts/call.h"

static void add_scripted(entity_list_t *list, const GQueue *queue, bool looks_inside)
{
    for (GList *link = queue->head; link != NULL; link = link->next) {
        entity_t *entity = link->data;
        if (entity->script != NULL) {
            list->entities[list->count++] = entity;
        }
        if (looks_inside) {
            add_scripted(list, &entity->contents, true);
        }
    }
}

entity_list_t listeners_around(const room_t *room, const entity_t *subject, step_t *step)
{
    bool has_own = call_script_of(room, NULL) != NULL;
    if (room->def == NULL || (!has_own && !room->has_scripted_things)) {
        return (entity_list_t){0};
    }
    size_t things =
        room->floor.length + room->creatures.length + (subject != NULL ? subject->nested : 0);
    entity_list_t list = {step_list(step, 1 + (room->has_scripted_things ? things : 0)), 0};
    if (has_own) {
        list.entities[list.count++] = NULL;
    }
    if (room->has_scripted_things) {
        add_scripted(&list, &room->floor, false);
        add_scripted(&list, &room->creatures, false);
    }
    if (room->has_scripted_things && subject != NULL) {
        add_scripted(&list, &subject->contents, true);
    }
    return list;
}
