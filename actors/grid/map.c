/* The `map` verb: a floor as the player sees it, two columns to a tile. */
#include "actors/grid/grid_verbs.h"
#include "actors/grid/layout.h"
#include "actors/grid/sight.h"
#include "actors/objects/behavior.h"
#include "actors/objects/view_object.h"

#include <string.h>

enum {
    LEGEND_LINES_MAX = 40,
    DECIMAL = 10,
    ROW_LABEL_COLUMNS = 3,
};

/* What a tile shows, and what the legend calls it. */
typedef struct {
    gunichar glyph;
    const char *name;
    const char *state; /* May be NULL. */
} mark_t;

typedef struct {
    const room_t *room;
    step_t *step;
    const bool *is_seen;     /* By tile. */
    const entity_t **beings; /* By tile. */
    const entity_t *viewer;
    Warren__Map *map;
    GHashTable *explained; /* The legend's lines. */
} chart_t;

/* Of the last word, so that a lever and a chest differ. A capital P is a player. */
static gunichar initial_of(const char *name)
{
    const char *space = strrchr(name, ' ');
    char initial = g_ascii_toupper(space != NULL ? space[1] : name[0]);
    if (!g_ascii_isalpha(initial)) {
        return '!';
    }
    return initial == 'P' ? 'p' : (gunichar)initial;
}

static gunichar default_glyph(const entity_t *object)
{
    static const char by_surface[] = {
        [WARREN__OBJECT__SURFACE__WALKABLE] = '_',
        [WARREN__OBJECT__SURFACE__BLOCKED] = '#',
        [WARREN__OBJECT__SURFACE__SIT] = 'h',
        [WARREN__OBJECT__SURFACE__LAY] = '=',
    };
    const Warren__ItemDef *def = object->def;
    Warren__Object__Surface surface = object_shape(object).surface;
    if (def != NULL && def->glyph != NULL && def->glyph[0] != '\0') {
        return g_utf8_get_char(def->glyph);
    }
    bool is_usable = def != NULL && (def->has_max_uses || behavior_of(object)->use != NULL);
    return is_usable ? initial_of(entity_name(object)) : (gunichar)by_surface[surface];
}

static mark_t mark_of_thing(const chart_t *chart, const entity_t *thing)
{
    if (!object_is_placed(thing)) {
        return (mark_t){'*', entity_name(thing), NULL};
    }
    const behavior_t *behavior = behavior_of(thing);
    gunichar glyph = behavior->glyph != NULL ? (gunichar)behavior->glyph(thing) : 0;
    if (glyph == 0) {
        return (mark_t){default_glyph(thing), entity_name(thing), NULL};
    }
    return (mark_t){glyph, entity_name(thing), view_object(thing, chart->step)->state};
}

/* Of things at one height, such as a ball and a mat, the one that bears nothing is on top. */
static const entity_t *topmost(entity_list_t things)
{
    const entity_t *top = NULL;
    for (size_t i = 0; i < things.count; i++) {
        const entity_t *thing = things.entities[i];
        bool is_under = top != NULL && object_is_placed(thing) && object_shape(thing).supports &&
                        !object_shape(top).supports && entity_spot(thing)->z == entity_spot(top)->z;
        top = is_under ? top : thing;
    }
    return top;
}

static mark_t mark_of_being(const chart_t *chart, const entity_t *being)
{
    if (being == chart->viewer) {
        return (mark_t){'@', "you", NULL};
    }
    return (mark_t){entity_is_player(being) ? 'P' : '&', entity_name(being), NULL};
}

static mark_t mark_of_floor(const chart_t *chart, tile_t tile)
{
    Warren__Spot entry = room_entry(chart->room);
    char height = chart->room->ground->rows[tile.y][tile.x];
    if (tile_equals(tile, tile_of(&entry))) {
        return (mark_t){'+', "the entry", NULL};
    }
    if (height == '0') {
        return (mark_t){'.', "floor", NULL};
    }
    int32_t units = floor_height(chart->room->ground, tile.x, tile.y) / FLOOR_STEPS_PER_UNIT;
    return (mark_t){(gunichar)height, "floor",
                    arena_printf(chart->step->scratch, "%d high", units)};
}

static mark_t mark_at(const chart_t *chart, tile_t tile)
{
    size_t index = layout_index(chart->room, tile);
    if (chart->room->ground->heights[index] == FLOOR_NO_TILE) {
        return (mark_t){' ', NULL, NULL};
    }
    if (!chart->is_seen[index]) {
        return (mark_t){'?', "out of sight", NULL};
    }
    if (chart->beings[index] != NULL) {
        return mark_of_being(chart, chart->beings[index]);
    }
    const entity_t *top = topmost(layout_things_at(chart->room, tile));
    return top != NULL ? mark_of_thing(chart, top) : mark_of_floor(chart, tile);
}

static void explain(chart_t *chart, mark_t mark)
{
    Warren__Map *map = chart->map;
    if (mark.name == NULL || map->n_legend > LEGEND_LINES_MAX) {
        return;
    }
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_append_unichar(line, mark.glyph);
    g_string_append_c(line, ' ');
    g_string_append(line, mark.name);
    if (mark.state != NULL) {
        g_string_append_printf(line, ", %s", mark.state);
    }
    if (!g_hash_table_contains(chart->explained, line->str)) {
        bool is_full = map->n_legend == LEGEND_LINES_MAX;
        char *kept = arena_strdup(chart->step->scratch, is_full ? "and more: try look" : line->str);
        g_hash_table_add(chart->explained, kept);
        map->legend[map->n_legend++] = kept;
    }
}

static void add_row(chart_t *chart, GString *row)
{
    chart->map->rows[chart->map->n_rows++] = step_keep(chart->step, g_string_free(row, false));
}

/* One digit of each column's number, which reads downwards. */
static void draw_ruler(chart_t *chart, int32_t place_value)
{
    GString *row = g_string_new(NULL);
    g_string_append_printf(row, "%*s", ROW_LABEL_COLUMNS, "");
    for (int32_t x = 0; x < chart->room->ground->width; x++) {
        bool has_digit = x >= place_value || place_value == 1;
        g_string_append_printf(row, " %c", has_digit ? '0' + x / place_value % DECIMAL : ' ');
    }
    add_row(chart, row);
}

static void draw_row(chart_t *chart, int32_t y)
{
    GString *row = g_string_new(NULL);
    g_string_append_printf(row, "%*d", ROW_LABEL_COLUMNS, y);
    for (int32_t x = 0; x < chart->room->ground->width; x++) {
        mark_t mark = mark_at(chart, (tile_t){x, y});
        g_string_append_c(row, ' ');
        g_string_append_unichar(row, mark.glyph);
        explain(chart, mark);
    }
    add_row(chart, row);
}

static const entity_t **find_beings(const deed_t *deed)
{
    const room_t *room = deed->room;
    size_t count = layout_size(room);
    const entity_t **by_tile = arena_alloc(deed->step->scratch, count * sizeof(entity_t *));
    entity_list_t beings = entity_beings(room, deed->step);
    for (size_t i = 0; i < beings.count; i++) {
        by_tile[layout_index(room, tile_of(entity_spot(beings.entities[i])))] = beings.entities[i];
    }
    by_tile[layout_index(room, tile_of(entity_spot(deed->player)))] = deed->player;
    return by_tile;
}

void verb_map(deed_t *deed)
{
    static const int32_t place_values[] = {100, 10, 1};
    const floor_t *ground = deed->room->ground;
    if (ground == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "This room has no floor to map: everything here is within reach. Try 'look'.");
        return;
    }
    step_t *step = deed->step;
    g_autoptr(GHashTable) explained = g_hash_table_new(g_str_hash, g_str_equal);
    chart_t chart = {.room = deed->room,
                     .step = step,
                     .is_seen = sight_survey(deed->room, tile_of(entity_spot(deed->player)), step),
                     .beings = find_beings(deed),
                     .viewer = deed->player,
                     .map = step_new(step, &warren__map__descriptor),
                     .explained = explained};
    chart.map->rows = step_list(step, (size_t)ground->depth + G_N_ELEMENTS(place_values));
    chart.map->legend = step_list(step, LEGEND_LINES_MAX + 1);
    explain(&chart, mark_of_being(&chart, deed->player));
    for (size_t i = 0; i < G_N_ELEMENTS(place_values); i++) {
        if (ground->width > place_values[i] || place_values[i] == 1) {
            draw_ruler(&chart, place_values[i]);
        }
    }
    for (int32_t y = 0; y < ground->depth; y++) {
        draw_row(&chart, y);
    }
    deed->reply.body_case = WARREN__REPLY__BODY_MAP;
    deed->reply.map = chart.map;
}
