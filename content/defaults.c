#include "content/defaults.h"

#include "content/channels.h"
#include "messages/field.h"
#include "messages/mapping.h"

void defaults_fill_text(char **value, char *fallback)
{
    if (*value == NULL) {
        *value = fallback;
    }
}

/* Gives `message` every message that it can hold one of, and so on below. */
static void add_missing_parts(arena_t *arena, ProtobufCMessage *message)
{
    for (size_t i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        if (field->type == PROTOBUF_C_TYPE_MESSAGE && field->label != PROTOBUF_C_LABEL_REPEATED) {
            ProtobufCMessage **part = field_member(message, field);
            if (*part == NULL) {
                *part = mapping_new_message(arena, field->descriptor);
            }
            add_missing_parts(arena, *part);
        }
    }
}

static void fill_rules(const filler_t *filler)
{
    static char *shop_hours[] = {"08:00-18:00"};
    static int64_t match_lengths_ms[] = {30000, 60000, 120000, 180000, 300000, 600000};
    if (filler->content->rules == NULL) {
        filler->content->rules = mapping_new_message(filler->arena, &warren__rules__descriptor);
    }
    Warren__Rules *rules = filler->content->rules;
    add_missing_parts(filler->arena, &rules->base);
    defaults_fill_roles(rules->roles);
    if (rules->games->n_lengths_millis == 0) {
        rules->games->lengths_millis = match_lengths_ms;
        rules->games->n_lengths_millis = G_N_ELEMENTS(match_lengths_ms);
    }
    if (rules->shops->n_hours == 0) {
        rules->shops->hours = shop_hours;
        rules->shops->n_hours = G_N_ELEMENTS(shop_hours);
    }
}

static void supply_currency(const filler_t *filler)
{
    static char *keywords[] = {"coins", "money"};
    char *id = filler->content->rules->loot->currency;
    Warren__ItemDef *item = catalog_find(filler->catalogs->items, id);
    if (item == NULL) {
        item = mapping_new_message(filler->arena, &warren__item_def__descriptor);
        item->id = id;
        item->name = "a gold coin";
        item->keywords = keywords;
        item->n_keywords = G_N_ELEMENTS(keywords);
        catalog_add(filler->catalogs->items, &item->id, item, filler->problems);
    }
    /* The checks object to the others, but only if the world uses money. */
    if (!item->has_capacity && !item->fixed) {
        item->has_currency = item->currency = true;
        item->has_stackable = item->stackable = true;
    }
}

static void fill_item(Warren__ItemDef *item)
{
    defaults_fill_text(&item->name, item->id);
    if (item->weapon != NULL) {
        DEFAULT_FIELD(item, slot, WARREN__SLOT__WIELDED);
    } else if (item->n_armour > 0) {
        DEFAULT_FIELD(item, slot, WARREN__SLOT__BODY);
    }
    if (item->currency && !item->has_capacity) {
        item->has_stackable = item->stackable = true;
    }
    defaults_fill_object(item);
}

void defaults_fill_before_checks(const filler_t *filler)
{
    fill_rules(filler);
    supply_currency(filler);
    defaults_supply_statuses(filler);
    defaults_supply_zones(filler);
    for (size_t i = 0; i < filler->content->n_items; i++) {
        fill_item(filler->content->items[i]);
    }
    for (size_t i = 0; i < filler->content->n_objects; i++) {
        DEFAULT_FIELD(filler->content->objects[i], furniture, true);
        fill_item(filler->content->objects[i]);
    }
}

static void fill_heading(const filler_t *filler)
{
    Warren__WorldFile *content = filler->content;
    if (content->world == NULL) {
        content->world = mapping_new_message(filler->arena, &warren__world_def__descriptor);
    }
    defaults_fill_text(&content->world->name, "Warren");
    defaults_fill_text(&content->world->start, content->rooms[0]->id);
}

static void fill_loot_table(Warren__LootTableDef *table)
{
    for (size_t i = 0; i < table->n_entries; i++) {
        DEFAULT_FIELD(table->entries[i], max, table->entries[i]->min);
    }
}

static void fill_encounter_table(Warren__EncounterTableDef *table)
{
    for (size_t i = 0; i < table->n_entries; i++) {
        const Warren__EncounterEntryDef *entry = table->entries[i];
        for (size_t j = 0; j < entry->n_creatures; j++) {
            DEFAULT_FIELD(entry->creatures[j], max, entry->creatures[j]->min);
        }
    }
}

void defaults_fill_after_checks(const filler_t *filler)
{
    const Warren__WorldFile *content = filler->content;
    fill_heading(filler);
    channels_supply_default(filler);
    for (size_t i = 0; i < content->n_modifiers; i++) {
        defaults_fill_text(&content->modifiers[i]->name, content->modifiers[i]->id);
    }
    for (size_t i = 0; i < content->n_statuses; i++) {
        defaults_fill_text(&content->statuses[i]->name, content->statuses[i]->id);
    }
    for (size_t i = 0; i < content->n_loot_tables; i++) {
        fill_loot_table(content->loot_tables[i]);
    }
    for (size_t i = 0; i < content->n_creatures; i++) {
        defaults_fill_creature(filler, content->creatures[i]);
    }
    for (size_t i = 0; i < content->n_encounter_tables; i++) {
        fill_encounter_table(content->encounter_tables[i]);
    }
    defaults_fill_rents(filler, content->items, content->n_items);
    defaults_fill_rents(filler, content->objects, content->n_objects);
    defaults_fill_rooms(filler);
    defaults_name_groups(filler);
    defaults_join_pairs(filler);
}
