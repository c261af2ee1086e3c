/* CircleMUD's types of object, and the tags by which shops know them. */
#pragma once

#include <stdbool.h>

enum {
    CIRCLE_TYPE_UNKNOWN = 0,
    CIRCLE_TYPE_LIGHT = 1,
    CIRCLE_TYPE_WEAPON = 5,
    CIRCLE_TYPE_ARMOR = 9,
    CIRCLE_TYPE_CONTAINER = 15,
    CIRCLE_TYPE_MONEY = 20,
    CIRCLE_TYPES = 24,
};

/* NULL for an unknown type. */
const char *circle_type_tag(int type);

/* Whether objects of the type do something that imported items do not, as food and wands do. */
bool circle_type_has_use(int type);

/* The type that a line of a shop's list starts with, by name or by number. */
int circle_type_at_start(const char *line);
