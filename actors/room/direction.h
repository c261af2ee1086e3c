/* The directions of exits, as players read and type them. */
#pragma once

#include "messages/content.pb-c.h"

#include <stdbool.h>

const char *direction_name(Warren__Direction direction);

/* Reads a name or its abbreviation, in any letter case. */
bool direction_parse(const char *word, Warren__Direction *direction);

/* The exit in the direction that `word` names, or NULL. */
const Warren__ExitDef *direction_exit(const Warren__RoomDef *room, const char *word);
