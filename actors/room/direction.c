#include "actors/room/direction.h"

#include <glib.h>

static const struct {
    const char *name;
    const char *abbreviation;
    const char *origin;
} directions[] = {
    [WARREN__DIRECTION__NORTH] = {"north", "n", "from the north"},
    [WARREN__DIRECTION__EAST] = {"east", "e", "from the east"},
    [WARREN__DIRECTION__SOUTH] = {"south", "s", "from the south"},
    [WARREN__DIRECTION__WEST] = {"west", "w", "from the west"},
    [WARREN__DIRECTION__UP] = {"up", "u", "from above"},
    [WARREN__DIRECTION__DOWN] = {"down", "d", "from below"},
    [WARREN__DIRECTION__NORTHEAST] = {"northeast", "ne", "from the northeast"},
    [WARREN__DIRECTION__SOUTHEAST] = {"southeast", "se", "from the southeast"},
    [WARREN__DIRECTION__SOUTHWEST] = {"southwest", "sw", "from the southwest"},
    [WARREN__DIRECTION__NORTHWEST] = {"northwest", "nw", "from the northwest"},
    [WARREN__DIRECTION__IN] = {"in", "enter", "from inside"},
    [WARREN__DIRECTION__OUT] = {"out", "leave", "from outside"},
};

const char *direction_name(Warren__Direction direction)
{
    return directions[direction].name;
}

const char *direction_origin(Warren__Direction direction)
{
    return directions[direction].origin;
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

const Warren__ExitDef *direction_exit_at(const Warren__RoomDef *room, Warren__Direction direction)
{
    for (size_t i = 0; room != NULL && i < room->n_exits; i++) {
        if (room->exits[i]->direction == direction) {
            return room->exits[i];
        }
    }
    return NULL;
}

const Warren__ExitDef *direction_exit(const Warren__RoomDef *room, const char *word)
{
    Warren__Direction direction;
    bool is_known = word != NULL && direction_parse(word, &direction);
    return is_known ? direction_exit_at(room, direction) : NULL;
}

const Warren__ExitDef *direction_exit_to(const Warren__RoomDef *room, const char *to_id)
{
    for (size_t i = 0; room != NULL && to_id != NULL && i < room->n_exits; i++) {
        if (g_strcmp0(room->exits[i]->to, to_id) == 0) {
            return room->exits[i];
        }
    }
    return NULL;
}
