#include "cli/load/bots/stencil.h"

#include "cli/load/footwork.h"
#include "messages/errors.h"
#include "messages/nearest.h"

#include <string.h>

enum {
    NUMBER_MAX = 1000000000
};

typedef struct piece piece_t;

/* Appends to the line. False if there is nothing to append. */
typedef bool (*filler_t)(const piece_t *piece, const situation_t *situation, GString *line);

struct piece {
    filler_t fill;
    shelf_t shelf;
    GStrv choices; /* Plain text is a choice of one. */
    int32_t least;
    int32_t most;
};

struct stencil {
    GArray *pieces;
    bool is_contested;
};

static bool append(GString *line, const char *text)
{
    if (text != NULL) {
        g_string_append(line, text);
    }
    return text != NULL;
}

static bool fill_choice(const piece_t *piece, const situation_t *situation, GString *line)
{
    int32_t count = (int32_t)g_strv_length(piece->choices);
    return append(line, piece->choices[g_rand_int_range(situation->dice, 0, count)]);
}

static bool fill_number(const piece_t *piece, const situation_t *situation, GString *line)
{
    int32_t number = g_rand_int_range(situation->dice, piece->least, piece->most + 1);
    g_string_append_printf(line, "%d", number);
    return true;
}

static bool fill_sight(const piece_t *piece, const situation_t *situation, GString *line)
{
    const sight_t *sight = footwork_pick_near(situation, piece->shelf);
    return sight != NULL && append(line, sight->id);
}

static bool fill_exit(G_GNUC_UNUSED const piece_t *piece, const situation_t *situation,
                      GString *line)
{
    const char *chosen = NULL;
    int32_t open = 0;
    for (uint32_t i = 0; i < outlook_count(situation->outlook, SHELF_EXITS); i++) {
        const sight_t *exit = outlook_at(situation->outlook, SHELF_EXITS, i);
        if (!exit->is_closed && g_rand_int_range(situation->dice, 0, ++open) == 0) {
            chosen = exit->id;
        }
    }
    return append(line, chosen);
}

static bool fill_carried(G_GNUC_UNUSED const piece_t *piece, const situation_t *situation,
                         GString *line)
{
    intent_t drop;
    return action_aim(ACTION_DROP, situation, &drop) && append(line, drop.target);
}

static bool fill_tile(G_GNUC_UNUSED const piece_t *piece, const situation_t *situation,
                      GString *line)
{
    intent_t walk;
    if (!action_aim(ACTION_WALK, situation, &walk)) {
        return false;
    }
    g_string_append_printf(line, "%d %d", walk.tile.x, walk.tile.y);
    return true;
}

static bool fill_friend(G_GNUC_UNUSED const piece_t *piece, const situation_t *situation,
                        GString *line)
{
    return append(line, situation->friend);
}

static bool fill_me(G_GNUC_UNUSED const piece_t *piece, const situation_t *situation, GString *line)
{
    return append(line, situation->name);
}

static const struct {
    const char *name;
    piece_t piece;
    bool is_contested;
} placeholders[] = {
    {"exit", {.fill = fill_exit}, true},
    {"item", {.fill = fill_sight, .shelf = SHELF_FLOOR}, true},
    {"carried", {.fill = fill_carried}, true},
    {"player", {.fill = fill_sight, .shelf = SHELF_PLAYERS}, true},
    {"creature", {.fill = fill_sight, .shelf = SHELF_FOES}, true},
    {"seat", {.fill = fill_sight, .shelf = SHELF_SEATS}, true},
    {"tile", {.fill = fill_tile}, true},
    {"bot", {.fill = fill_friend}, true},
    {"me", {.fill = fill_me}, false},
};

static void add_text(stencil_t *stencil, const char *text, size_t length)
{
    piece_t piece = {.fill = fill_choice, .choices = g_new0(char *, 2)};
    piece.choices[0] = g_strndup(text, length);
    g_array_append_val(stencil->pieces, piece);
}

static bool add_range(stencil_t *stencil, const char *inside, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(inside, "-", 2);
    gint64 least = 0;
    gint64 most = 0;
    if (ends[1] == NULL ||
        !g_ascii_string_to_signed(g_strstrip(ends[0]), 10, 0, NUMBER_MAX, &least, NULL) ||
        !g_ascii_string_to_signed(g_strstrip(ends[1]), 10, least, NUMBER_MAX, &most, NULL)) {
        return FAIL(error, "<%.40s> is not a range such as <1-6>, rising and from 0 to %d", inside,
                    NUMBER_MAX);
    }
    piece_t piece = {.fill = fill_number, .least = (int32_t)least, .most = (int32_t)most};
    g_array_append_val(stencil->pieces, piece);
    return true;
}

static bool add_named(stencil_t *stencil, const char *name, GError **error)
{
    nearest_t nearest = {.typed = name};
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(placeholders); i++) {
        if (g_ascii_strcasecmp(name, placeholders[i].name) == 0) {
            g_array_append_vals(stencil->pieces, &placeholders[i].piece, 1);
            stencil->is_contested |= placeholders[i].is_contested;
            return true;
        }
        nearest_offer(&nearest, placeholders[i].name);
        g_string_append_printf(all, "<%s>, ", placeholders[i].name);
    }
    if (nearest.best != NULL) {
        return FAIL(error, "unknown placeholder <%.40s>; did you mean <%s>?", name, nearest.best);
    }
    return FAIL(error, "unknown placeholder <%.40s>; there are %s<1-6> and <this|that>", name,
                all->str);
}

static bool add_placeholder(stencil_t *stencil, char *inside, GError **error)
{
    if (strchr(inside, '<') != NULL) {
        return FAIL(error, "a placeholder cannot hold another; write << for a plain <");
    }
    if (strchr(inside, '|') != NULL) {
        piece_t piece = {.fill = fill_choice, .choices = g_strsplit(inside, "|", -1)};
        g_array_append_val(stencil->pieces, piece);
        return true;
    }
    g_strstrip(inside);
    return g_ascii_isdigit(*inside) ? add_range(stencil, inside, error)
                                    : add_named(stencil, inside, error);
}

/* Returns the text that follows the piece, or NULL. */
static const char *add_piece(stencil_t *stencil, const char *text, GError **error)
{
    size_t plain = strcspn(text, "<");
    if (plain > 0) {
        add_text(stencil, text, plain);
        return text + plain;
    }
    if (text[1] == '<') {
        add_text(stencil, text, 1);
        return text + 2;
    }
    const char *end = strchr(text, '>');
    if (end == NULL) {
        error_set(error, "a < is not closed; write << for a plain <");
        return NULL;
    }
    g_autofree char *inside = g_strndup(text + 1, (size_t)(end - text - 1));
    return add_placeholder(stencil, inside, error) ? end + 1 : NULL;
}

static void piece_clear(void *data)
{
    piece_t *piece = data;
    g_strfreev(piece->choices);
}

stencil_t *stencil_parse(const char *text, GError **error)
{
    g_autoptr(stencil_t) stencil = g_new0(stencil_t, 1);
    stencil->pieces = g_array_new(FALSE, FALSE, sizeof(piece_t));
    g_array_set_clear_func(stencil->pieces, piece_clear);
    while (text != NULL && *text != '\0') {
        text = add_piece(stencil, text, error);
    }
    return text != NULL ? g_steal_pointer(&stencil) : NULL;
}

void stencil_free(stencil_t *stencil)
{
    if (stencil != NULL) {
        g_array_unref(stencil->pieces);
        g_free(stencil);
    }
}

bool stencil_fill(const stencil_t *stencil, const situation_t *situation, GString *line)
{
    g_string_truncate(line, 0);
    for (guint i = 0; i < stencil->pieces->len; i++) {
        const piece_t *piece = &g_array_index(stencil->pieces, piece_t, i);
        if (!piece->fill(piece, situation, line)) {
            return false;
        }
    }
    return true;
}

bool stencil_is_contested(const stencil_t *stencil)
{
    return stencil->is_contested;
}
