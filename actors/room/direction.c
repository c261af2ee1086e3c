#include "actors/room/direction.h"

#include <glib.h>

static const struct {
    const char *name;
    const char *abbreviation;
} directions[] = {
    [WARREN__DIRECTION__NORTH] = {"north", "n"},
    [WARREN__DIRECTION__EAST] = {"east", "e"},
    [WARREN__DIRECTION__SOUTH] = {"south", "s"},
    [WARREN__DIRECTION__WEST] = {"west", "w"},
    [WARREN__DIRECTION__UP] = {"up", "u"},
    [WARREN__DIRECTION__DOWN] = {"down", "d"},
    [WARREN__DIRECTION__NORTHEAST] = {"northeast", "ne"},
    [WARREN__DIRECTION__SOUTHEAST] = {"southeast", "se"},
    [WARREN__DIRECTION__SOUTHWEST] = {"southwest", "sw"},
    [WARREN__DIRECTION__NORTHWEST] = {"northwest", "nw"},
    [WARREN__DIRECTION__IN] = {"in", "enter"},
    [WARREN__DIRECTION__OUT] = {"out", "leave"},
};

const char *direction_name(Warren__Direction direction)
{
    return directions[direction].name;
}

bool direction_parse(const char *word, Warren__Direction *direction)
{
    for (size_t i = WARREN__DIRECTION__NORTH; i < G_N_ELEMENTS(directions); i++) {
        if (g_ascii_strcasecmp(word, directions[i].name) == 0 ||
            g_ascii_strcasecmp(word, directions[i].abbreviation) == 0) {
            *direction = (Warren__Direction)i;
            return true;
        }
    }
    return false;
}

const Warren__ExitDef *direction_exit(const Warren__RoomDef *room, const char *word)
{
    Warren__Direction direction;
    if (!direction_parse(word, &direction)) {
        return NULL;
    }
    for (size_t i = 0; i < room->n_exits; i++) {
        if (room->exits[i]->direction == direction) {
            return room->exits[i];
        }
    }
    return NULL;
}
