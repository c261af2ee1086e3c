/* Verbs that only look. */
#include "actors/combat/gear.h"
#include "actors/doors/door.h"
#include "actors/doors/door_naming.h"
#include "actors/doors/door_words.h"
#include "actors/grid/grid_verbs.h"
#include "actors/grid/sight.h"
#include "actors/grid/walk.h"
#include "actors/interactables/status.h"
#include "actors/keepsakes/outfit.h"
#include "actors/objects/object.h"
#include "actors/room/direction.h"
#include "actors/room/view.h"
#include "actors/room/window.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/verb.h"
#include "actors/world/commons.h"

static const char *const OWN_NAMES[] = {"me", "myself", "self", NULL};

static Warren__Inspection *inspect(deed_t *deed, const char *description)
{
    Warren__Inspection *inspection = step_new(deed->step, &warren__inspection__descriptor);
    inspection->description = (char *)description;
    deed->reply.body_case = WARREN__REPLY__BODY_INSPECTION;
    deed->reply.inspection = inspection;
    return inspection;
}

static const char *find_detail(const phrase_t *phrase, Warren__DetailDef *const *details,
                               size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (phrase_matches_words(phrase, NULL, details[i]->keywords, details[i]->n_keywords)) {
            return details[i]->description;
        }
    }
    return NULL;
}

static const char *find_item_detail(const phrase_t *phrase, const GQueue *items)
{
    const char *found = NULL;
    for (GList *link = items->head; link != NULL && found == NULL; link = link->next) {
        const Warren__ItemDef *def = ((entity_t *)link->data)->def;
        found = def == NULL ? NULL : find_detail(phrase, def->details, def->n_details);
    }
    return found;
}

/* A closed door hides the name of what lies beyond. */
static const char *describe_exit(const deed_t *deed, const Warren__ExitDef *exit)
{
    const room_t *room = deed->room;
    bool is_open = exit->door == NULL || door_status(room, exit) == WARREN__DOOR_STATUS__OPEN;
    const char *sight = exit->description;
    if (sight == NULL && exit->to != NULL && is_open) {
        const char *name = world_room(room->world, exit->to)->name;
        sight = arena_printf(deed->step->scratch, "That way lies: %s", name);
    }
    if (exit->door == NULL) {
        return sight;
    }
    const char *door = door_words_state(room, exit, deed->step);
    return sight != NULL ? arena_printf(deed->step->scratch, "%s\n%s", sight, door) : door;
}

static const char *find_exit(const deed_t *deed, const phrase_t *phrase)
{
    door_list_t doors = doors_named(phrase, deed->room);
    if (doors.count > 0) {
        return describe_exit(deed, doors.exits[0]);
    }
    const Warren__RoomDef *room = deed->room->def;
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__ExitDef *exit = room->exits[i];
        if (phrase_matches_words(phrase, NULL, exit->keywords, exit->n_keywords)) {
            return exit->description != NULL ? exit->description : "You see nothing special.";
        }
    }
    return NULL;
}

static const char *find_scenery(deed_t *deed, const phrase_t *phrase)
{
    const Warren__RoomDef *room = deed->room->def;
    const char *found = find_detail(phrase, room->details, room->n_details);
    if (found == NULL) {
        found = find_item_detail(phrase, &deed->player->contents);
    }
    if (found == NULL) {
        found = find_item_detail(phrase, &deed->room->floor);
    }
    return found != NULL ? found : find_exit(deed, phrase);
}

static void look_at_entity(deed_t *deed, const entity_t *entity, const char *description)
{
    if (entity_is_player(entity) && player_state(entity)->outfit != NULL) {
        description = outfit_describe(entity, deed->step);
    }
    const char *state = status_describe(entity, deed->step);
    if (state != NULL && description != NULL) {
        state = arena_printf(deed->step->scratch, "%s\n%s", description, state);
    }
    Warren__Inspection *inspection = inspect(deed, state != NULL ? state : description);
    inspection->thing = view_thing(entity, deed->step);
    if (entity_is_container(entity) &&
        !walk_is_within_reach(deed->room, deed->player, entity, REACH_AROUND)) {
        inspection->thing->has_capacity = false;
        const char *seen = inspection->description;
        inspection->description =
            arena_printf(deed->step->scratch, "%s%sYou are too far off to see inside.",
                         seen != NULL ? seen : "", seen != NULL ? "\n" : "");
        return;
    }
    entity_list_t contents = entity_is_item(entity)
                                 ? object_unsealed(entity_forest(&entity->contents, deed->step))
                                 : gear_of(entity, deed->step);
    inspection->contents = view_things(contents, deed->step);
    inspection->n_contents = contents.count;
}

static void look_along(deed_t *deed, const char *direction)
{
    const Warren__ExitDef *exit = direction_exit(deed->room->def, direction);
    const char *sight = exit != NULL ? describe_exit(deed, exit) : NULL;
    inspect(deed, sight != NULL ? sight : "You see nothing special that way.");
}

/* What is inside something else is seen only from beside that. */
static bool is_in_sight(const deed_t *deed, const entity_t *entity)
{
    return entity->holder != NULL
               ? walk_is_within_reach(deed->room, deed->player, entity, REACH_AROUND)
               : sight_reaches(deed->room, deed->player, entity);
}

/* On a floor, what is carried comes first, and then the nearest in sight. */
static const entity_t *choose_seen(const deed_t *deed, entity_list_t named)
{
    if (named.count > 0 && entity_bearer(named.entities[0]) != deed->player) {
        deed_sort_by_distance(deed, named);
    }
    for (size_t i = 0; i < named.count; i++) {
        if (is_in_sight(deed, named.entities[i])) {
            return named.entities[i];
        }
    }
    /* A refusal must not tell what a container holds. */
    return named.count > 0 && named.entities[0]->holder == NULL ? named.entities[0] : NULL;
}

/* "rat" means the creature before it means a rat's tail. */
static const entity_t *find_entity(const deed_t *deed, const phrase_t *phrase)
{
    const room_t *room = deed->room;
    entity_list_t named = phrase_select(phrase, entity_list(&room->creatures, deed->step));
    if (named.count == 0) {
        named = phrase_select(phrase, phrase_at_hand(room, deed->player, deed->step));
    }
    const entity_t *found = choose_seen(deed, named);
    return found != NULL ? found : phrase_find_player(phrase, room, deed->step);
}

static const char *describe(const phrase_t *phrase, const entity_t *entity)
{
    const Warren__ItemDef *def = entity->def;
    if (def == NULL) {
        return entity->creature != NULL ? entity->creature->description : NULL;
    }
    const char *detail = find_detail(phrase, def->details, def->n_details);
    return detail != NULL ? detail : def->description;
}

static void look_at(deed_t *deed, const char *target)
{
    Warren__Direction direction;
    if (direction_parse(target, &direction)) {
        look_along(deed, target);
        return;
    }
    phrase_t phrase = phrase_parse(target, deed->step);
    if (phrase.words[0] != NULL && g_strv_contains(OWN_NAMES, phrase.words[0])) {
        look_at_entity(deed, deed->player, NULL);
        return;
    }
    const entity_t *entity = find_entity(deed, &phrase);
    if (entity != NULL && !is_in_sight(deed, entity)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "You cannot see %s from here. Try 'walk to %s'.", entity_name(entity),
                    deed_name_to_walk_to(deed, entity));
        return;
    }
    const char *description = entity == NULL ? NULL : describe(&phrase, entity);
    if (description == NULL) {
        description = find_scenery(deed, &phrase);
    }

    if (entity != NULL) {
        look_at_entity(deed, entity, description);
    } else if (description != NULL) {
        inspect(deed, description);
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You do not see that here.");
    }
}

void verb_look(deed_t *deed)
{
    if (deed->action.other != NULL && deed->action.target == NULL) {
        const entity_t *container = deed_find_container(deed);
        if (container != NULL) {
            look_at_entity(deed, container, NULL);
        }
    } else if (deed->action.target != NULL) {
        look_at(deed, deed->action.target);
    } else {
        window_refresh(deed->room, deed->step);
        deed->reply.body_case = WARREN__REPLY__BODY_ROOM;
        deed->reply.room = view_of_room(deed->room, deed->step);
    }
}

void verb_inventory(deed_t *deed)
{
    deed->reply.body_case = WARREN__REPLY__BODY_INVENTORY;
    deed->reply.inventory = view_inventory(deed->player, deed->step);
}

void verb_time(deed_t *deed)
{
    deed->reply.body_case = WARREN__REPLY__BODY_TIME;
    deed->reply.time = commons_time(deed->step);
}
