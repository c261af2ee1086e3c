/* The directions of exits, as players read and type them. */
#pragma once

#include "messages/content.pb-c.h"

#include <stdbool.h>

const char *direction_name(Warren__Direction direction);

/* Reads a name or its abbreviation, in any letter case. */
bool direction_parse(const char *word, Warren__Direction *direction);

/* Such as "from the north" or "from above". */
const char *direction_origin(Warren__Direction direction);

/* The exit in a direction, in the one that `word` names, or to a room. NULL if there is none, or if
 * an argument is NULL. */
const Warren__ExitDef *direction_exit_at(const Warren__RoomDef *room, Warren__Direction direction);
const Warren__ExitDef *direction_exit(const Warren__RoomDef *room, const char *word);
const Warren__ExitDef *direction_exit_to(const Warren__RoomDef *room, const char *to_id);
