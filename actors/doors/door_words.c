#include "actors/doors/door_words.h"

#include "actors/doors/door.h"
#include "actors/room/direction.h"
#include "actors/room/story.h"

#include <string.h>

const door_deed_t *door_words_deed(Warren__DoorStatus before, Warren__DoorStatus after)
{
    static const door_deed_t opening = {"$A {open|opens} $W.", "opened"};
    static const door_deed_t closing = {"$A {close|closes} $W.", "closed"};
    static const door_deed_t locking = {"$A {lock|locks} $W.", "locked"};
    static const door_deed_t unlocking = {"$A {unlock|unlocks} $W.", "unlocked"};
    if (after == WARREN__DOOR_STATUS__CLOSED) {
        return before == WARREN__DOOR_STATUS__LOCKED ? &unlocking : &closing;
    }
    return after == WARREN__DOOR_STATUS__OPEN ? &opening : &locking;
}

const char *door_words_status(Warren__DoorStatus status)
{
    if (status == WARREN__DOOR_STATUS__OPEN) {
        return "open";
    }
    return status == WARREN__DOOR_STATUS__LOCKED ? "locked" : "closed";
}

const char *door_words_name(const room_t *room, const Warren__ExitDef *exit, step_t *step)
{
    const char *name = exit->door->name;
    for (size_t i = 0; i < room->def->n_exits; i++) {
        const Warren__ExitDef *other = room->def->exits[i];
        if (other != exit && other->door != NULL && strcmp(other->door->name, name) == 0) {
            return arena_printf(step->scratch, "%s leading %s", name,
                                direction_name(exit->direction));
        }
    }
    return name;
}

const char *door_words_sentence(const room_t *room, const Warren__ExitDef *exit, const char *how,
                                step_t *step)
{
    const char *name = exit->door->name;
    bool is_plural = g_str_has_suffix(name, "s") && !g_str_has_suffix(name, "ss") &&
                     !g_str_has_suffix(name, "is") && strstr(name, " of ") == NULL;
    return arena_printf(step->scratch, "%s %s %s.",
                        story_capitalize(door_words_name(room, exit, step), step),
                        is_plural ? "are" : "is", how);
}

const char *door_words_state(const room_t *room, const Warren__ExitDef *exit, step_t *step)
{
    return door_words_sentence(room, exit, door_words_status(door_status(room, exit)), step);
}
