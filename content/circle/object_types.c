#include "content/circle/object_types.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *name; /* In shop files. */
    const char *tag;
    bool has_use;
} types[CIRCLE_TYPES] = {
    {"UNDEFINED", NULL, false},
    {"LIGHT", "light", true},
    {"SCROLL", "scroll", true},
    {"WAND", "wand", true},
    {"STAFF", "staff", true},
    {"WEAPON", "weapon", false},
    {"FIRE WEAPON", "furniture", false}, /* CircleMUD never used it, and tbaMUD took it over. */
    {"MISSILE", "missile", false},
    {"TREASURE", "treasure", false},
    {"ARMOR", "armour", false},
    {"POTION", "potion", true},
    {"WORN", "clothing", false},
    {"OTHER", "other", false},
    {"TRASH", "trash", false},
    {"TRAP", "trap", false},
    {"CONTAINER", "container", false},
    {"NOTE", "note", true},
    {"LIQ CONTAINER", "drink", true},
    {"KEY", "key", false},
    {"FOOD", "food", true},
    {"MONEY", "money", false},
    {"PEN", "pen", true},
    {"BOAT", "boat", true},
    {"FOUNTAIN", "fountain", true},
};

static bool is_known(gint64 type)
{
    return type > CIRCLE_TYPE_UNKNOWN && type < CIRCLE_TYPES;
}

const char *circle_type_tag(int type)
{
    return is_known(type) ? types[type].tag : NULL;
}

bool circle_type_has_use(int type)
{
    return is_known(type) && types[type].has_use;
}

int circle_type_at_start(const char *line)
{
    for (int type = 0; type < CIRCLE_TYPES; type++) {
        if (g_ascii_strncasecmp(line, types[type].name, strlen(types[type].name)) == 0) {
            return type;
        }
    }
    gint64 number = g_ascii_strtoll(line, NULL, 10);
    return is_known(number) ? (int)number : CIRCLE_TYPE_UNKNOWN;
}
