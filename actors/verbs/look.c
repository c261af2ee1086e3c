/* Verbs that only look. */
#include "actors/combat/gear.h"
#include "actors/doors/door.h"
#include "actors/doors/door_naming.h"
#include "actors/doors/door_words.h"
#include "actors/interactables/status.h"
#include "actors/keepsakes/outfit.h"
#include "actors/objects/object.h"
#include "actors/room/direction.h"
#include "actors/room/view.h"
#include "actors/room/window.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/verb.h"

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

/* "rat" means the creature before it means a rat's tail. */
static const entity_t *find_entity(const deed_t *deed, const phrase_t *phrase)
{
    const entity_t *being = phrase_find_being(phrase, deed->room, deed->step);
    if (being != NULL && entity_is_creature(being)) {
        return being;
    }
    const entity_t *item =
        phrase_find_within_reach(phrase, deed->room, deed->player, false, deed->step);
    return item != NULL ? item : being;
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
