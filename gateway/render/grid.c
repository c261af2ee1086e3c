#include "gateway/render/grid.h"

#include "gateway/render/text.h"

#include <stdbool.h>

void render_add_place(places_t *places, const Warren__Spot *spot)
{
    if (spot == NULL) {
        return;
    }
    for (size_t i = 0; i < MIN(places->count, PLACES_LISTED_MAX); i++) {
        if (places->listed[i]->x == spot->x && places->listed[i]->y == spot->y) {
            return;
        }
    }
    bool is_first = places->count == 0;
    places->left = is_first ? spot->x : MIN(places->left, spot->x);
    places->top = is_first ? spot->y : MIN(places->top, spot->y);
    places->right = is_first ? spot->x : MAX(places->right, spot->x);
    places->bottom = is_first ? spot->y : MAX(places->bottom, spot->y);
    if (places->count < PLACES_LISTED_MAX) {
        places->listed[places->count] = spot;
    }
    places->count++;
}

const char *render_state_of(const Warren__Thing *thing)
{
    return thing->object != NULL ? thing->object->state : NULL;
}

static void render_places(GString *out, const places_t *places)
{
    if (places->count > PLACES_LISTED_MAX) {
        g_string_append_printf(out, "between %d,%d and %d,%d", places->left, places->top,
                               places->right, places->bottom);
        return;
    }
    for (size_t i = 0; i < places->count; i++) {
        g_string_append_printf(out, "%sat %d,%d", i > 0 ? " and " : "", places->listed[i]->x,
                               places->listed[i]->y);
    }
}

void render_whereabouts(GString *out, const Warren__Thing *thing, const places_t *places)
{
    const char *state = render_state_of(thing);
    bool is_hung = thing->object != NULL && thing->object->placed && thing->object->on_wall;
    bool has_place = is_hung || places->count > 0;
    if (!has_place && state == NULL) {
        return;
    }
    g_string_append(out, " (");
    if (is_hung) {
        g_string_append(out, "on the wall");
    } else {
        render_places(out, places);
    }
    if (state != NULL) {
        g_string_append_printf(out, "%s%s", has_place ? "; " : "", state);
    }
    g_string_append_c(out, ')');
}

void render_pose(GString *out, const Warren__Spot *spot)
{
    if (spot->posture == WARREN__SPOT__POSTURE__SITTING) {
        g_string_append(out, "sitting ");
    } else if (spot->posture == WARREN__SPOT__POSTURE__LYING) {
        g_string_append(out, "lying ");
    }
    g_string_append_printf(out, "at %d,%d", spot->x, spot->y);
}

void render_own_place(GString *out, const Warren__RoomView *room, const char *viewer)
{
    static const char *const headings[] = {"north", "northeast", "east", "southeast",
                                           "south", "southwest", "west", "northwest"};
    for (size_t i = 0; room->floor != NULL && i < room->n_things; i++) {
        const Warren__Spot *spot = room->things[i]->at;
        if (spot != NULL && g_strcmp0(room->things[i]->id, viewer) == 0) {
            g_string_append(out, "You are ");
            render_pose(out, spot);
            g_string_append_printf(out, ", facing %s.\n",
                                   headings[spot->heading % G_N_ELEMENTS(headings)]);
            return;
        }
    }
}

void render_map(galley_t *galley, const Warren__Map *map)
{
    GString *out = galley->text;
    galley_mark(galley, TINT_NONE, WRAP_NEVER);
    for (size_t i = 0; i < map->n_rows; i++) {
        render_paragraph(out, map->rows[i]);
    }
    galley_mark(galley, TINT_NONE, WRAP_LINES);
    for (size_t i = 0; i < map->n_legend; i++) {
        render_paragraph(out, map->legend[i]);
    }
}
