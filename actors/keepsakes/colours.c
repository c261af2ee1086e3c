#include "actors/keepsakes/colours.h"

#include <glib.h>

typedef struct {
    const char *name;
    const char *digits;
    bool is_of_paper;
} colour_t;

static const colour_t colours[] = {
    {"yellow", "FFFF33", true},  {"blue", "9CCEFF", true},   {"pink", "FF9CFF", true},
    {"green", "9CFF9C", true},   {"red", "CC3333", false},   {"orange", "FF9933", false},
    {"purple", "663399", false}, {"white", "FFFFFF", false}, {"grey", "808080", false},
    {"black", "000000", false},
};

static const colour_t *find(const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        if (g_ascii_strcasecmp(text, colours[i].name) == 0 ||
            g_ascii_strcasecmp(text, colours[i].digits) == 0) {
            return &colours[i];
        }
    }
    return NULL;
}

const char *colour_by_name(const char *name)
{
    const colour_t *known = find(name);
    return known != NULL ? known->digits : NULL;
}

const char *colour_name(const char *colour)
{
    const colour_t *known = find(colour);
    return known != NULL ? known->name : colour;
}

bool colour_is_of_paper(const char *colour)
{
    const colour_t *known = find(colour);
    return known != NULL && known->is_of_paper;
}
