#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "messages/mapping.h"

enum {
    TEMPLE_ROOM = 3001,
    LIFESPAN_MINUTES_MAX = 365 * 24 * 60,
    MINUTE_MS = 60000,
    STARTING_MONEY = 1000, /* Midgaard's long sword and a leather jacket. */
    CLOCK_SPEED = 48,      /* CircleMUD's hour lasts 75 seconds. */
};

void *conversion_find(GHashTable *definitions, int number)
{
    return g_hash_table_lookup(definitions, GINT_TO_POINTER(number));
}

char *conversion_id(conversion_t *conversion, int number)
{
    return arena_printf(conversion->arena, "%d", number);
}

plain_text_t conversion_text(conversion_t *conversion, const circle_record_t *record)
{
    return (plain_text_t){conversion->arena, record->is_tba, &conversion->omitted[OMITTED_MARKUP]};
}

/* Records come zone by zone, so the search starts where the last one ended. */
Warren__WorldFile *conversion_file(conversion_t *conversion, int number)
{
    const GPtrArray *zones = conversion->source->records[CIRCLE_ZONES];
    for (size_t i = 0; i < zones->len; i++) {
        size_t index = (conversion->last_zone + i) % zones->len;
        const circle_zone_t *zone = zones->pdata[index];
        if (zone->bottom <= number && number <= zone->top) {
            conversion->last_zone = index;
            return &conversion->zone_files[index];
        }
    }
    return conversion->heading;
}

Warren__DetailDef *conversion_detail(conversion_t *conversion, const plain_text_t *plain,
                                     const circle_extra_t *extra)
{
    Warren__DetailDef *detail =
        mapping_new_message(conversion->arena, &warren__detail_def__descriptor);
    plain_text_add_words(plain, extra->keywords, &detail->keywords, &detail->n_keywords);
    detail->description = plain_text_block(plain, extra->description);
    if (detail->n_keywords == 0 || detail->description == NULL) {
        conversion->omitted[OMITTED_EMPTY_EXTRAS]++;
        return NULL;
    }
    return detail;
}

int64_t conversion_lifespan_ms(const circle_zone_t *zone)
{
    if (zone->reset_mode == CIRCLE_RESET_NEVER) {
        return DURATION_NEVER_MS;
    }
    return (int64_t)CLAMP(zone->lifespan_minutes, 1, LIFESPAN_MINUTES_MAX) * MINUTE_MS;
}

static void convert_zone(conversion_t *conversion, const circle_zone_t *source,
                         Warren__WorldFile *file)
{
    plain_text_t plain = conversion_text(conversion, &source->record);
    Warren__ZoneDef *zone = mapping_new_message(conversion->arena, &warren__zone_def__descriptor);
    zone->id = conversion_id(conversion, source->record.number);
    zone->name = plain_text_line(&plain, source->name);
    const char *by = source->builders[0] != '\0' ? "Builders: " : "";
    g_autofree char *comments = g_strconcat(by, source->builders, "\n\n", source->comments, NULL);
    zone->credits = plain_text_credits(&plain, comments);
    zone->has_reset_every_millis = true;
    zone->reset_every_millis = conversion_lifespan_ms(source);
    warren__world_file__init(file);
    *APPEND(conversion->arena, file->zones, file->n_zones) = zone;
}

static void count_unconverted(conversion_t *conversion)
{
    GPtrArray *const *records = conversion->source->records;
    size_t *omitted = conversion->omitted;
    omitted[OMITTED_TRIGGERS] = records[CIRCLE_TRIGGERS]->len;
    omitted[OMITTED_UNLISTED_FILES] = conversion->source->unlisted_files;
    for (circle_kind_t kind = 0; kind < CIRCLE_KINDS; kind++) {
        for (guint i = 0; i < records[kind]->len; i++) {
            const circle_record_t *record = records[kind]->pdata[i];
            omitted[OMITTED_TRIGGER_ATTACHMENTS] += record->triggers.count;
        }
    }
}

static Warren__Rules *new_rules(arena_t *arena)
{
    Warren__Rules *rules = mapping_new_message(arena, &warren__rules__descriptor);
    rules->players = mapping_new_message(arena, &warren__player_rules__descriptor);
    rules->players->has_money = true;
    rules->players->money = STARTING_MONEY;
    rules->clock = mapping_new_message(arena, &warren__clock_rules__descriptor);
    rules->clock->has_speed = true;
    rules->clock->speed = CLOCK_SPEED;
    return rules;
}

static Warren__WorldFile *new_heading(conversion_t *conversion)
{
    const circle_record_t *start = circle_world_find(conversion->source, CIRCLE_ROOMS, TEMPLE_ROOM);
    if (start == NULL) {
        start = conversion->source->records[CIRCLE_ROOMS]->pdata[0];
    }
    Warren__WorldFile *file =
        mapping_new_message(conversion->arena, &warren__world_file__descriptor);
    file->world = mapping_new_message(conversion->arena, &warren__world_def__descriptor);
    file->world->start = conversion_id(conversion, start->number);
    file->rules = new_rules(conversion->arena);
    return file;
}

/* Each kind refers only to those before it. */
static void convert_records(conversion_t *conversion)
{
    GPtrArray *const *records = conversion->source->records;
    for (guint i = 0; i < records[CIRCLE_ZONES]->len; i++) {
        convert_zone(conversion, records[CIRCLE_ZONES]->pdata[i], &conversion->zone_files[i]);
    }
    for (guint i = 0; i < records[CIRCLE_OBJECTS]->len; i++) {
        conversion_add_item(conversion, records[CIRCLE_OBJECTS]->pdata[i]);
    }
    for (guint i = 0; i < records[CIRCLE_ROOMS]->len; i++) {
        conversion_add_room(conversion, records[CIRCLE_ROOMS]->pdata[i]);
    }
    for (guint i = 0; i < records[CIRCLE_MOBS]->len; i++) {
        conversion_add_creature(conversion, records[CIRCLE_MOBS]->pdata[i]);
    }
    for (guint i = 0; i < records[CIRCLE_SHOPS]->len; i++) {
        conversion_add_shop(conversion, records[CIRCLE_SHOPS]->pdata[i]);
    }
}

conversion_t *conversion_new(const circle_world_t *source, problems_t *warnings)
{
    GPtrArray *const *records = source->records;
    conversion_t *conversion = g_new0(conversion_t, 1);
    conversion->source = source;
    conversion->arena = arena_new();
    conversion->warnings = warnings;
    conversion->rooms = g_hash_table_new(NULL, NULL);
    conversion->items = g_hash_table_new(NULL, NULL);
    conversion->creatures = g_hash_table_new(NULL, NULL);
    conversion->currency =
        arena_strdup(conversion->arena, warren__loot_rules__currency__default_value);
    conversion->heading = new_heading(conversion);
    conversion->zone_files =
        arena_alloc(conversion->arena, records[CIRCLE_ZONES]->len * sizeof(Warren__WorldFile));
    convert_records(conversion);
    count_unconverted(conversion);
    conversion_run_resets(conversion);
    conversion_settle_doors(conversion);
    return conversion;
}

void conversion_free(conversion_t *conversion)
{
    g_hash_table_unref(conversion->rooms);
    g_hash_table_unref(conversion->items);
    g_hash_table_unref(conversion->creatures);
    arena_free(conversion->arena);
    g_free(conversion);
}
