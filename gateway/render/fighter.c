#include "gateway/render/fighter.h"

#include "gateway/render/game.h"
#include "gateway/render/grid.h"
#include "gateway/render/text.h"
#include "messages/amount.h"
#include "messages/duration.h"

#include <inttypes.h>

static void render_enum(GString *out, const ProtobufCEnumDescriptor *descriptor, int value)
{
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(descriptor, value);
    g_autofree char *name = g_ascii_strdown(known != NULL ? known->name : "unknown", -1);
    g_string_append(out, name);
}

/* Such as "5/8 hp, near, poisoned". Outside a fight "engaged" would mislead, so no band shows. */
static void render_vitals(GString *out, const Warren__Vitals *vitals)
{
    g_string_append_printf(out, "%u/%u hp", vitals->hp, vitals->hp_max);
    if (vitals->target != NULL) {
        g_string_append(out, ", ");
        render_enum(out, &warren__band__descriptor, (int)vitals->band);
    }
    if (vitals->stance == WARREN__VITALS__STANCE__SUPPORTING ||
        vitals->stance == WARREN__VITALS__STANCE__DISENGAGING ||
        vitals->stance == WARREN__VITALS__STANCE__EXPOSED) {
        g_string_append(out, ", ");
        render_enum(out, &warren__vitals__stance__descriptor, (int)vitals->stance);
    }
    for (size_t i = 0; i < vitals->n_statuses; i++) {
        g_string_append_printf(out, ", %s", vitals->statuses[i]);
    }
}

static bool is_notable(const Warren__Thing *thing)
{
    const Warren__Vitals *vitals = thing->vitals;
    return vitals != NULL &&
           (vitals->hp < vitals->hp_max || vitals->target != NULL || vitals->n_statuses > 0);
}

bool *render_own_lines(Warren__Thing *const *things, size_t count)
{
    bool *has_own_line = g_new0(bool, count);
    g_autoptr(GHashTable) later_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = count; i-- > 0;) {
        const Warren__Thing *thing = things[i];
        if (thing->kind == WARREN__KIND__PLAYER) {
            has_own_line[i] = true;
        } else if (thing->vitals != NULL && thing->name != NULL) {
            if (is_notable(thing)) {
                g_hash_table_add(later_names, thing->name);
            }
            has_own_line[i] = g_hash_table_contains(later_names, thing->name);
        }
    }
    return has_own_line;
}

/* `enemy` may be NULL. */
static void render_being(GString *out, const Warren__Thing *being, const char *enemy)
{
    if (being->kind == WARREN__KIND__PLAYER) {
        g_string_append(out, being->name);
    } else {
        render_capitalized(out, being->name);
    }
    g_string_append(out, being->link_lost ? " is here, out of touch" : " is here");
    if (being->at != NULL) {
        g_string_append(out, ", ");
        render_pose(out, being->at);
    }
    if (being->has_team) {
        g_string_append_printf(out, ", on the %s team", render_team_name(being->team));
    }
    if (enemy != NULL) {
        g_string_append_printf(out, ", fighting %s", enemy);
    }
    if (is_notable(being)) {
        g_string_append(out, " (");
        render_vitals(out, being->vitals);
        g_string_append_c(out, ')');
    }
    g_string_append(out, ".\n");
}

static GHashTable *index_names(const Warren__RoomView *room, const char *viewer)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < room->n_things; i++) {
        Warren__Thing *thing = room->things[i];
        g_hash_table_insert(names, thing->id,
                            g_strcmp0(thing->id, viewer) == 0 ? "you" : thing->name);
    }
    return names;
}

void render_beings(GString *out, const Warren__RoomView *room, const char *viewer)
{
    g_autoptr(GHashTable) names = NULL;
    g_autofree bool *has_own_line = render_own_lines(room->things, room->n_things);
    for (size_t i = 0; i < room->n_things; i++) {
        const Warren__Thing *thing = room->things[i];
        if (g_strcmp0(thing->id, viewer) == 0 || !has_own_line[i]) {
            continue;
        }
        const char *target = thing->vitals != NULL ? thing->vitals->target : NULL;
        if (target != NULL && names == NULL) {
            names = index_names(room, viewer);
        }
        render_being(out, thing, target != NULL ? g_hash_table_lookup(names, target) : NULL);
    }
}

static bool is_worn_down(const Warren__Thing *item)
{
    return item->has_durability && item->durability < item->durability_max;
}

static const char *manner_of_use(Warren__Slot slot)
{
    if (slot == WARREN__SLOT__WIELDED) {
        return "wielded";
    }
    return slot == WARREN__SLOT__HELD ? "held" : "worn";
}

void render_gear_notes(GString *out, const Warren__Thing *item)
{
    if (item->equipped) {
        g_string_append_printf(out, " (%s", manner_of_use(item->slot));
    }
    if (is_worn_down(item)) {
        g_string_append_printf(out, "%sdurability %u/%u", item->equipped ? ", " : " (",
                               item->durability, item->durability_max);
    }
    if (item->equipped || is_worn_down(item)) {
        g_string_append_c(out, ')');
    }
}

void render_condition(GString *out, const Warren__Thing *thing)
{
    if (thing->vitals != NULL) {
        g_string_append(out, "Health: ");
        render_vitals(out, thing->vitals);
        g_string_append(out, ".\n");
    } else if (thing->has_durability) {
        g_string_append_printf(out, "Durability: %u/%u.\n", thing->durability,
                               thing->durability_max);
    }
}

void render_equipment(GString *out, Warren__Thing *const *gear, size_t count)
{
    g_string_append(out, count > 0 ? "Equipment:\n" : "");
    for (size_t i = 0; i < count; i++) {
        g_string_append(out, "  ");
        render_enum(out, &warren__slot__descriptor, (int)gear[i]->slot);
        g_string_append(out, ": ");
        render_thing(out, gear[i]);
        if (gear[i]->has_durability) {
            g_string_append_printf(out, " (durability %u/%u)", gear[i]->durability,
                                   gear[i]->durability_max);
        }
        g_string_append_c(out, '\n');
    }
}

void render_score(GString *out, const Warren__Score *score)
{
    g_string_append_printf(out, "%s, level %u, with %" PRIu64 " experience", score->player->name,
                           score->level, score->experience);
    if (score->has_next_level_at) {
        g_string_append_printf(out, " (next level at %" PRIu64 ")", score->next_level_at);
    }
    g_string_append(out, ".\n");
    render_condition(out, score->player);
    g_string_append_printf(out, "Attack: %u-%u damage every %.2f s, accuracy %u, critical %u.\n",
                           score->damage_min, score->damage_max,
                           (double)score->swing_ms / MS_PER_SECOND, score->accuracy,
                           score->critical);
    g_string_append_printf(out, "Defence: dodge %u, armour %u.\n", score->dodge, score->armour);
    g_string_append_printf(out, "Kills: %" PRIu64 ". Deaths: %" PRIu64 ".\n", score->kills,
                           score->deaths);
    for (size_t i = 0; i < score->n_money; i++) {
        g_autofree char *money = amount_in_words(score->money[i]->amount, score->money[i]->name);
        g_string_append_printf(out, "Money: %s.\n", money);
    }
    render_equipment(out, score->equipment, score->n_equipment);
}
