#include "actors/doors/door_verbs.h"

#include "actors/doors/door.h"
#include "actors/doors/door_naming.h"
#include "actors/doors/door_words.h"
#include "actors/furniture/opening.h"
#include "actors/grid/walk.h"
#include "actors/interactables/use_verbs.h"
#include "actors/objects/object.h"
#include "actors/room/direction.h"
#include "actors/room/goods.h"

/* What one verb does. */
typedef struct {
    const char *name;
    Warren__DoorStatus from;
    Warren__DoorStatus to;
    bool needs_key;
    void (*on_object)(deed_t *deed, entity_t *object);
} door_verb_t;

static void refuse_ambiguity(deed_t *deed, const door_verb_t *verb, door_list_t doors)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < doors.count; i++) {
        if (i > 0) {
            g_string_append(choices, i + 1 < doors.count ? ", " : " or ");
        }
        g_string_append_printf(choices, "'%s %s'", verb->name,
                               direction_name(doors.exits[i]->direction));
    }
    deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Which one? Try %s.", choices->str);
}

static void refuse_absence(deed_t *deed, const door_verb_t *verb, const phrase_t *phrase)
{
    Warren__Direction direction;
    const entity_t *thing =
        phrase_find_within_reach(phrase, deed->room, deed->player, true, deed->step);
    if (direction_parse(phrase->text, &direction)) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no door that way.");
    } else if (thing != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot %s %s.%s", verb->name,
                    entity_name(thing), entity_is_container(thing) ? " Try 'look in' it." : "");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You see no such door here.");
    }
}

static bool check_status(deed_t *deed, const door_verb_t *verb, const Warren__ExitDef *exit)
{
    Warren__DoorStatus status = door_status(deed->room, exit);
    if (status == verb->from) {
        return true;
    }
    const char *how = door_words_status(status);
    if (verb->from == WARREN__DOOR_STATUS__LOCKED) {
        how = "not locked";
    } else if (status == verb->to) {
        how = arena_printf(deed->step->scratch, "already %s", how);
    } else if (status == WARREN__DOOR_STATUS__OPEN) {
        how = "open, and must be closed first";
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s",
                door_words_sentence(deed->room, exit, how, deed->step));
    return false;
}

static bool check_key(deed_t *deed, const Warren__ExitDef *exit)
{
    const char *name = door_words_name(deed->room, exit, deed->step);
    const Warren__ItemDef *key = world_item(deed->room->world, exit->door->key);
    if (key == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You find no keyhole in %s.", name);
        return false;
    }
    if (goods_count(deed->player, key, deed->step) == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You do not have the key to %s.", name);
        return false;
    }
    return true;
}

static void work_door(deed_t *deed, const door_verb_t *verb, const Warren__ExitDef *exit)
{
    if (check_status(deed, verb, exit) && (!verb->needs_key || check_key(deed, exit))) {
        door_set(deed->room, exit, verb->to, deed->player, deed->step);
    }
}

/* Where a door and an object share a name, the object is meant by one who stands beside it. */
static bool is_door_meant(const deed_t *deed, door_list_t doors, const entity_t *object)
{
    Warren__Direction direction;
    return doors.count > 0 &&
           (direction_parse(deed->action.target, &direction) || !object_is_a_door(object) ||
            !walk_is_within_reach(deed->room, deed->player, object, REACH_BESIDE));
}

static void work(deed_t *deed, door_verb_t verb)
{
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    door_list_t doors = doors_named(&phrase, deed->room);
    entity_t *object = use_find_lockable(deed);
    if (object != NULL && !is_door_meant(deed, doors, object)) {
        verb.on_object(deed, object);
    } else if (doors.count == 1) {
        work_door(deed, &verb, doors.exits[0]);
    } else if (doors.count > 1) {
        refuse_ambiguity(deed, &verb, doors);
    } else if (verb.needs_key || !opening_try(deed, verb.to == WARREN__DOOR_STATUS__OPEN)) {
        refuse_absence(deed, &verb, &phrase);
    }
}

void verb_open(deed_t *deed)
{
    work(deed, (door_verb_t){"open", WARREN__DOOR_STATUS__CLOSED, WARREN__DOOR_STATUS__OPEN, false,
                             use_open});
}

void verb_close(deed_t *deed)
{
    work(deed, (door_verb_t){"close", WARREN__DOOR_STATUS__OPEN, WARREN__DOOR_STATUS__CLOSED, false,
                             use_close});
}

void verb_lock(deed_t *deed)
{
    work(deed, (door_verb_t){"lock", WARREN__DOOR_STATUS__CLOSED, WARREN__DOOR_STATUS__LOCKED, true,
                             use_lock});
}

void verb_unlock(deed_t *deed)
{
    work(deed, (door_verb_t){"unlock", WARREN__DOOR_STATUS__LOCKED, WARREN__DOOR_STATUS__CLOSED,
                             true, use_unlock});
}
