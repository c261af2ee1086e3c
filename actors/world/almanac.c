#include "actors/world/almanac.h"

#include "actors/world/commons.h"
#include "messages/codec.h"

#include <math.h>
#include <string.h>

enum {
    /* A desk repeats an order for seconds at most, and has only so many under way. */
    ORDERS_KEPT = 1024,
};

struct almanac {
    uint64_t version;
    int64_t clock_offset_s;
    uint64_t sanction_changes;
    /* In these three, each record is its own key. */
    GTree *threats;
    GTree *variables;
    GTree *tallies;
    GArray *orders; /* Oldest first. */
    bool is_changed;
};

static int compare_threats(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(((const Warren__Threat *)left)->zone, ((const Warren__Threat *)right)->zone);
}

static int compare_variables(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(((const Warren__Variable *)left)->key, ((const Warren__Variable *)right)->key);
}

static int compare_tallies(const void *left_record, const void *right_record,
                           G_GNUC_UNUSED void *context)
{
    const Warren__Tally *left = left_record;
    const Warren__Tally *right = right_record;
    int order = strcmp(left->template_, right->template_);
    return order != 0 ? order : (left->is_creature != 0) - (right->is_creature != 0);
}

/* Keeps a copy, in place of any with the same key. */
static void keep(GTree *records, const ProtobufCMessage *message)
{
    void *record = record_copy(message);
    g_tree_replace(records, record, record);
}

static void take_state(almanac_t *almanac, const Warren__WorldState *state)
{
    const Warren__Commons *commons = state->commons;
    almanac->version = MAX(commons->version, almanac->version);
    almanac->clock_offset_s = CLAMP(commons->clock_offset_s, 0, COMMONS_CLOCK_OFFSET_MAX_S);
    for (size_t i = 0; i < commons->n_threats; i++) {
        keep(almanac->threats, &commons->threats[i]->base);
    }
    for (size_t i = 0; i < commons->n_variables; i++) {
        keep(almanac->variables, &commons->variables[i]->base);
    }
    for (size_t i = 0; i < state->n_tallies; i++) {
        keep(almanac->tallies, &state->tallies[i]->base);
    }
    almanac->sanction_changes = state->sanction_changes;
    g_array_append_vals(almanac->orders, state->orders, (guint)state->n_orders);
}

almanac_t *almanac_load(const Warren__Rows *rows)
{
    Warren__WorldState *state = NULL;
    if (rows->has_state) {
        state = warren__world_state__unpack(NULL, rows->state.len, rows->state.data);
        if (state == NULL) {
            return NULL;
        }
    }
    almanac_t *almanac = g_new(almanac_t, 1);
    *almanac = (almanac_t){
        .version = 1,
        .threats = g_tree_new_full(compare_threats, NULL, NULL, record_free),
        .variables = g_tree_new_full(compare_variables, NULL, NULL, record_free),
        .tallies = g_tree_new_full(compare_tallies, NULL, NULL, record_free),
        .orders = g_array_new(false, false, sizeof(uint64_t)),
    };
    if (state != NULL) {
        take_state(almanac, state);
        warren__world_state__free_unpacked(state, NULL);
    }
    return almanac;
}

void almanac_free(almanac_t *almanac)
{
    g_tree_unref(almanac->threats);
    g_tree_unref(almanac->variables);
    g_tree_unref(almanac->tallies);
    g_array_unref(almanac->orders);
    g_free(almanac);
}

static void *list_records(GTree *records, size_t *count, step_t *step)
{
    void **list = step_list(step, (size_t)g_tree_nnodes(records));
    *count = 0;
    for (GTreeNode *node = g_tree_node_first(records); node != NULL;
         node = g_tree_node_next(node)) {
        list[(*count)++] = g_tree_node_value(node);
    }
    return list;
}

static bool is_spent(const Warren__Threat *threat, const step_t *step)
{
    return commons_fade(step, threat).level == 0 ||
           world_zone(step->setting->world, threat->zone) == NULL;
}

Warren__Commons *almanac_commons(const almanac_t *almanac, step_t *step)
{
    Warren__Commons *commons = step_new(step, &warren__commons__descriptor);
    commons->has_version = true;
    commons->version = almanac->version;
    commons->has_clock_offset_s = true;
    commons->clock_offset_s = almanac->clock_offset_s;
    commons->variables = list_records(almanac->variables, &commons->n_variables, step);
    size_t meters = 0;
    commons->threats = list_records(almanac->threats, &meters, step);
    for (size_t i = 0; i < meters; i++) {
        if (!is_spent(commons->threats[i], step)) {
            commons->threats[commons->n_threats++] = commons->threats[i];
        }
    }
    return commons;
}

void almanac_save(almanac_t *almanac, step_t *step)
{
    if (!almanac->is_changed) {
        return;
    }
    almanac->is_changed = false;
    Warren__WorldState state = WARREN__WORLD_STATE__INIT;
    state.commons = almanac_commons(almanac, step);
    state.tallies = list_records(almanac->tallies, &state.n_tallies, step);
    state.orders = (uint64_t *)almanac->orders->data;
    state.n_orders = almanac->orders->len;
    RECORD_SET(&state, sanction_changes, almanac->sanction_changes);

    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.has_state = true;
    rows.state = codec_pack_in(step->scratch, &state.base);
    step_write(step, &rows);
}

bool almanac_has_unsaved(const almanac_t *almanac)
{
    return almanac->is_changed;
}

uint64_t almanac_version(const almanac_t *almanac)
{
    return almanac->version;
}

static void note_change(almanac_t *almanac, step_t *step)
{
    almanac->is_changed = true;
    step->is_durable = true;
}

static void note_news(almanac_t *almanac, step_t *step)
{
    almanac->version++;
    note_change(almanac, step);
}

void almanac_add_tally(almanac_t *almanac, const Warren__Tally *tally, step_t *step)
{
    Warren__Tally *own = g_tree_lookup(almanac->tallies, tally);
    if (own == NULL) {
        keep(almanac->tallies, &tally->base);
    } else {
        own->created += tally->created;
        own->destroyed += tally->destroyed;
    }
    note_change(almanac, step);
}

void almanac_raise_threat(almanac_t *almanac, const char *zone, uint32_t amount, step_t *step)
{
    const world_t *world = step->setting->world;
    if (world_zone(world, zone) == NULL) {
        return;
    }
    Warren__Threat calm = WARREN__THREAT__INIT;
    calm.zone = (char *)zone;
    const Warren__Threat *meter = g_tree_lookup(almanac->threats, &calm);
    Warren__Threat risen = commons_fade(step, meter != NULL ? meter : &calm);
    risen.level += MIN(amount, world_rules(world)->encounters->threat_max - risen.level);
    keep(almanac->threats, &risen.base);
    note_news(almanac, step);
}

static bool is_text_within(const char *text, size_t bytes_max)
{
    return strlen(text) <= bytes_max && g_utf8_validate(text, -1, NULL);
}

static const char *find_fault(const almanac_t *almanac, const Warren__Variable *variable,
                              step_t *step)
{
    if (variable->key[0] == '\0' || !is_text_within(variable->key, COMMONS_KEY_BYTES_MAX)) {
        return arena_printf(step->scratch, "A variable's name must be 1 to %d bytes of UTF-8.",
                            COMMONS_KEY_BYTES_MAX);
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE_TEXT &&
        !is_text_within(variable->text, COMMONS_TEXT_BYTES_MAX)) {
        return arena_printf(step->scratch, "A variable's text must be at most %d bytes of UTF-8.",
                            COMMONS_TEXT_BYTES_MAX);
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE_REAL && !isfinite(variable->real)) {
        return "A variable's number must be finite.";
    }
    if (variable->value_case != WARREN__VARIABLE__VALUE__NOT_SET &&
        g_tree_nnodes(almanac->variables) >= COMMONS_VARIABLES_MAX &&
        g_tree_lookup(almanac->variables, variable) == NULL) {
        return arena_printf(step->scratch, "The world has %d variables already. Unset one first.",
                            COMMONS_VARIABLES_MAX);
    }
    return NULL;
}

const char *almanac_set_variable(almanac_t *almanac, const Warren__Variable *variable, step_t *step)
{
    const char *fault = find_fault(almanac, variable, step);
    if (fault != NULL) {
        return fault;
    }
    if (variable->value_case == WARREN__VARIABLE__VALUE__NOT_SET) {
        g_tree_remove(almanac->variables, variable);
    } else {
        keep(almanac->variables, &variable->base);
    }
    note_news(almanac, step);
    return NULL;
}

void almanac_advance_clock(almanac_t *almanac, int64_t seconds, step_t *step)
{
    int64_t most = COMMONS_CLOCK_OFFSET_MAX_S - almanac->clock_offset_s;
    almanac->clock_offset_s += CLAMP(seconds, 0, most);
    note_news(almanac, step);
}

int64_t almanac_clock_s(const almanac_t *almanac, const step_t *step)
{
    return commons_clock_with(step, almanac->clock_offset_s);
}

void almanac_count_sanction_change(almanac_t *almanac, step_t *step)
{
    almanac->sanction_changes++;
    note_change(almanac, step);
}

uint64_t almanac_sanction_changes(const almanac_t *almanac)
{
    return almanac->sanction_changes;
}

void almanac_note_order(almanac_t *almanac, uint64_t order, step_t *step)
{
    if (almanac->orders->len >= ORDERS_KEPT) {
        g_array_remove_index(almanac->orders, 0);
    }
    g_array_append_val(almanac->orders, order);
    note_change(almanac, step);
}

bool almanac_has_obeyed(const almanac_t *almanac, uint64_t order)
{
    for (guint i = 0; i < almanac->orders->len; i++) {
        if (g_array_index(almanac->orders, uint64_t, i) == order) {
            return true;
        }
    }
    return false;
}
