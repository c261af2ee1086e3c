#include "cli/load/bots/playbook.h"

#include "messages/mapping.h"
#include "messages/nearest.h"
#include "messages/text.h"

#include <string.h>

enum {
    LINE_BYTES_MAX = 4096,
    LABEL_CHARACTERS_MAX = 40,
    THINK_HOURS_MAX = 24,
    WEIGHT_MAX = 1000000,
};

struct playbook {
    arena_t *arena;
    problems_t *problems;
    GPtrArray *personas;
    GPtrArray *stencils;
    GPtrArray *labels;
    scenario_t scenario;
    const persona_t **by_player;
};

static bool read_time(const char *text, int64_t *time_us)
{
    int64_t time_ms = 0;
    if (!duration_parse(text, &time_ms, NULL) || time_ms < 1 ||
        time_ms > THINK_HOURS_MAX * G_TIME_SPAN_HOUR / G_TIME_SPAN_MILLISECOND) {
        return false;
    }
    *time_us = time_ms * G_TIME_SPAN_MILLISECOND;
    return true;
}

static think_t read_think(const playbook_t *playbook, char *const *text)
{
    think_t think = {0};
    if (*text == NULL) {
        return think;
    }
    g_auto(GStrv) ends = g_strsplit(*text, "-", 2);
    if (ends[0] == NULL || !read_time(g_strstrip(ends[0]), &think.least_us) ||
        !read_time(g_strstrip(ends[ends[1] != NULL]), &think.most_us) ||
        think.least_us > think.most_us) {
        problems_add_at(playbook->problems, text,
                        "think: expected a time from 1ms to %dh such as 2s, or a rising range such "
                        "as 1s-5s, not '%.40s'",
                        THINK_HOURS_MAX, *text);
    }
    return think;
}

static void check_weight(const playbook_t *playbook, const char *key, const double *weight)
{
    if (!(*weight > 0 && *weight <= WEIGHT_MAX)) {
        problems_add_at(playbook->problems, weight, "%s: must be above 0, and at most %d", key,
                        WEIGHT_MAX);
    }
}

static stencil_t *read_line(playbook_t *playbook, char *const *line)
{
    g_strstrip(*line);
    if (**line == '\0' || strchr(*line, '\n') != NULL || strlen(*line) > LINE_BYTES_MAX) {
        problems_add_at(playbook->problems, line, "line: must be one line, of 1 to %d bytes",
                        LINE_BYTES_MAX);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    stencil_t *stencil = stencil_parse(*line, &error);
    if (stencil == NULL) {
        problems_add_at(playbook->problems, line, "line: %s", error->message);
    }
    g_ptr_array_add(playbook->stencils, stencil);
    return stencil;
}

/* By default it is the line's first word. */
static const char *read_label(const playbook_t *playbook, const Warren__BotStep *step)
{
    g_autofree char *label = text_clean_line(step->label != NULL ? step->label : step->line);
    glong length = g_utf8_strlen(g_strstrip(label), -1);
    if (step->label == NULL) {
        label[strcspn(label, " ")] = '\0';
        g_autofree char *verb = g_utf8_strdown(label, -1);
        if (g_utf8_strlen(verb, -1) > LABEL_CHARACTERS_MAX) {
            *g_utf8_offset_to_pointer(verb, LABEL_CHARACTERS_MAX) = '\0';
        }
        return arena_strdup(playbook->arena, verb);
    }
    if (length < 1 || length > LABEL_CHARACTERS_MAX) {
        problems_add_at(playbook->problems, &step->label, "label: must have 1 to %d characters",
                        LABEL_CHARACTERS_MAX);
    }
    return arena_strdup(playbook->arena, label);
}

static cue_t read_cue(playbook_t *playbook, const Warren__BotStep *step)
{
    cue_t cue = {.step = step, .label = "", .think = read_think(playbook, &step->think)};
    check_weight(playbook, "weight", &step->weight);
    if (step->line != NULL) {
        cue.stencil = read_line(playbook, &step->line);
        cue.label = read_label(playbook, step);
    }
    if (step->expect_text != NULL) {
        g_autofree char *folded = g_utf8_casefold(g_strstrip(step->expect_text), -1);
        cue.folded_text = arena_strdup(playbook->arena, folded);
        if (*folded == '\0') {
            problems_add_at(playbook->problems, &step->expect_text, "expect_text: is empty");
        }
    }
    return cue;
}

static cues_t read_cues(playbook_t *playbook, Warren__BotStep **const *steps, size_t count)
{
    if (count > PLAYBOOK_STEPS_MAX) {
        problems_add_at(playbook->problems, steps, "a list has at most %d steps",
                        PLAYBOOK_STEPS_MAX);
        return (cues_t){0};
    }
    cues_t cues = {arena_alloc(playbook->arena, count * sizeof(cue_t)), count};
    for (size_t i = 0; i < count; i++) {
        cues.at[i] = read_cue(playbook, (*steps)[i]);
    }
    return cues;
}

/* A key that would do nothing is surely a mistake. */
static void check_idle_keys(const playbook_t *playbook, const Warren__BotKind *kind)
{
    for (size_t i = 0; i < kind->n_on_login; i++) {
        const Warren__BotStep *step = kind->on_login[i];
        if (step->has_weight || step->think != NULL) {
            problems_add_at(playbook->problems, step,
                            "a step on login takes no 'weight' or 'think': each is sent once, as "
                            "soon as the one before is answered");
        }
    }
    for (size_t i = 0; i < kind->n_actions; i++) {
        if (kind->order == WARREN__BOT_KIND__ORDER__SEQUENCE && kind->actions[i]->has_weight) {
            problems_add_at(playbook->problems, &kind->actions[i]->weight,
                            "weight: has no meaning with 'order: sequence'");
        }
    }
}

static void check_name(const playbook_t *playbook, const Warren__BotKind *kind)
{
    for (guint i = 0; kind->name != NULL && i < playbook->personas->len; i++) {
        const persona_t *other = playbook->personas->pdata[i];
        if (g_strcmp0(other->kind->name, kind->name) == 0) {
            problems_add_at(playbook->problems, &kind->name,
                            "the name '%.40s' is used twice; the first is on line %u", kind->name,
                            problems_origin(playbook->problems, &other->kind->name).line);
        }
    }
}

/* Bots with no starting rooms of their own are seated as those of `mixed` are. */
static scenario_t plain_part(const char *name)
{
    const scenario_t *mixed = scenario_find("mixed");
    return (scenario_t){.name = name,
                        .rate_room = mixed->rate_room,
                        .per_room = mixed->per_room,
                        .alternates_loot = true};
}

static void add_persona(playbook_t *playbook, const Warren__BotKind *kind)
{
    check_name(playbook, kind);
    check_weight(playbook, "share", &kind->share);
    check_idle_keys(playbook, kind);
    if (kind->n_actions == 0 && problems_is_sound(playbook->problems, &kind->actions)) {
        problems_add_at(playbook->problems, kind, "a kind of bot needs a list of 'actions'");
    }
    persona_t *persona = arena_alloc(playbook->arena, sizeof(*persona));
    persona->kind = kind;
    persona->part = plain_part(kind->name);
    persona->part.start_rooms = kind->start;
    persona->part.start_room_count = kind->n_start;
    persona->think = read_think(playbook, &kind->think);
    persona->on_login = read_cues(playbook, &kind->on_login, kind->n_on_login);
    persona->actions = read_cues(playbook, &kind->actions, kind->n_actions);
    g_ptr_array_add(playbook->personas, persona);
}

static void read_document(playbook_t *playbook, const node_t *document, const char *path)
{
    Warren__BotsFile *file = mapping_new_message(playbook->arena, &warren__bots_file__descriptor);
    mapping_merge_node(playbook->arena, &file->base, document, path, playbook->problems);
    if (playbook->personas->len + file->n_bots > PLAYBOOK_KINDS_MAX) {
        problems_add_at(playbook->problems, &file->bots, "a file has at most %d kinds of bot",
                        PLAYBOOK_KINDS_MAX);
        return;
    }
    for (size_t i = 0; i < file->n_bots; i++) {
        add_persona(playbook, file->bots[i]);
    }
}

/* Each bot goes to the kind that is furthest below its share, by Sainte-Laguë's rule. */
static void share_out(playbook_t *playbook, uint32_t players)
{
    const scenario_t **parts = arena_alloc(playbook->arena, players * sizeof(*parts));
    playbook->by_player = arena_alloc(playbook->arena, players * sizeof(*playbook->by_player));
    uint32_t given[PLAYBOOK_KINDS_MAX] = {0};
    for (uint32_t player = 0; player < players; player++) {
        guint chosen = 0;
        double best_claim = 0;
        for (guint i = 0; i < playbook->personas->len; i++) {
            const persona_t *persona = playbook->personas->pdata[i];
            double claim = persona->kind->share / (2 * given[i] + 1);
            if (claim > best_claim) {
                best_claim = claim;
                chosen = i;
            }
        }
        given[chosen]++;
        playbook->by_player[player] = playbook->personas->pdata[chosen];
        parts[player] = &playbook->by_player[player]->part;
    }
    playbook->scenario.cast = parts;
}

static void list_labels(playbook_t *playbook)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < playbook->personas->len; i++) {
        const persona_t *persona = playbook->personas->pdata[i];
        for (size_t j = 0; j < persona->actions.count; j++) {
            char *label = (char *)persona->actions.at[j].label;
            if (g_hash_table_add(seen, label)) {
                g_ptr_array_add(playbook->labels, label);
            }
        }
    }
    g_ptr_array_add(playbook->labels, NULL);
}

static void free_stencil(void *stencil)
{
    stencil_free(stencil);
}

playbook_t *playbook_read(const char *path, uint32_t players, GError **error)
{
    g_autoptr(playbook_t) playbook = g_new0(playbook_t, 1);
    playbook->arena = arena_new();
    playbook->problems = problems_new();
    playbook->personas = g_ptr_array_new();
    playbook->stencils = g_ptr_array_new_with_free_func(free_stencil);
    playbook->labels = g_ptr_array_new();

    const node_t *documents = node_from_file(playbook->arena, path, playbook->problems);
    for (size_t i = 0; documents != NULL && i < documents->count; i++) {
        read_document(playbook, &documents->children[i], path);
    }
    if (playbook->personas->len == 0 && problems_count(playbook->problems) == 0) {
        place_t place = {problems_keep_path(playbook->problems, path), 0};
        problems_add(playbook->problems, place, "there must be a list of 'bots', with one or more");
    }
    if (!problems_none(playbook->problems, error)) {
        return NULL;
    }
    g_autofree char *file_name = g_path_get_basename(path);
    g_autofree char *name = text_clean_line(file_name);
    playbook->scenario = plain_part(arena_strdup(playbook->arena, name));
    share_out(playbook, players);
    list_labels(playbook);
    return g_steal_pointer(&playbook);
}

void playbook_free(playbook_t *playbook)
{
    g_ptr_array_unref(playbook->labels);
    g_ptr_array_unref(playbook->stencils);
    g_ptr_array_unref(playbook->personas);
    problems_free(playbook->problems);
    arena_free(playbook->arena);
    g_free(playbook);
}

static void check_room(const playbook_t *playbook, const Warren__RoomList *rooms, char *const *id)
{
    for (size_t i = 0; i < rooms->n_rooms; i++) {
        if (strcmp(rooms->rooms[i]->id, *id) == 0) {
            return;
        }
    }
    nearest_t nearest = {.typed = *id};
    for (size_t i = 0; i < rooms->n_rooms; i++) {
        nearest_offer(&nearest, rooms->rooms[i]->id);
    }
    if (nearest.best != NULL) {
        problems_add_at(playbook->problems, id, "start: unknown room '%.80s'; did you mean '%s'?",
                        *id, nearest.best);
    } else {
        problems_add_at(playbook->problems, id, "start: unknown room '%.80s'", *id);
    }
}

bool playbook_check_rooms(const playbook_t *playbook, const Warren__RoomList *rooms, GError **error)
{
    for (guint i = 0; i < playbook->personas->len; i++) {
        const persona_t *persona = playbook->personas->pdata[i];
        for (size_t j = 0; j < persona->kind->n_start; j++) {
            check_room(playbook, rooms, &persona->kind->start[j]);
        }
    }
    return problems_none(playbook->problems, error);
}

const scenario_t *playbook_scenario(const playbook_t *playbook)
{
    return &playbook->scenario;
}

const persona_t *playbook_persona_of(const playbook_t *playbook, uint32_t player)
{
    return playbook->by_player[player];
}

const char *const *playbook_labels(const playbook_t *playbook)
{
    return (const char *const *)playbook->labels->pdata;
}
