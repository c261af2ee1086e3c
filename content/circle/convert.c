#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "content/circle/plain_text.h"
#include "messages/mapping.h"

#include <string.h>

enum {
    TEMPLE_ROOM = 3001,
    CAPACITY_MAX = 100, /* CircleMUD limits a container by weight; a pound becomes a thing. */
    LIFESPAN_MINUTES_MAX = 365 * 24 * 60,
    MINUTE_MS = 60000,
};

static const Warren__Direction directions[CIRCLE_DIRECTIONS] = {
    WARREN__DIRECTION__NORTH,     WARREN__DIRECTION__EAST,      WARREN__DIRECTION__SOUTH,
    WARREN__DIRECTION__WEST,      WARREN__DIRECTION__UP,        WARREN__DIRECTION__DOWN,
    WARREN__DIRECTION__NORTHWEST, WARREN__DIRECTION__NORTHEAST, WARREN__DIRECTION__SOUTHEAST,
    WARREN__DIRECTION__SOUTHWEST,
};

static char *id_of(conversion_t *conversion, int number)
{
    return arena_printf(conversion->arena, "%d", number);
}

static plain_text_t plain_text_of(conversion_t *conversion, const circle_record_t *record)
{
    return (plain_text_t){conversion->arena, record->is_tba, &conversion->omitted[OMITTED_MARKUP]};
}

/* Records come zone by zone, so the search starts where the last one ended. */
static Warren__WorldFile *file_for(conversion_t *conversion, int number)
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

static void convert_zone(conversion_t *conversion, const circle_zone_t *source,
                         Warren__WorldFile *file)
{
    plain_text_t plain = plain_text_of(conversion, &source->record);
    Warren__ZoneDef *zone = mapping_new_message(conversion->arena, &warren__zone_def__descriptor);
    zone->id = id_of(conversion, source->record.number);
    zone->name = plain_text_line(&plain, source->name);
    const char *by = source->builders[0] != '\0' ? "Builders: " : "";
    g_autofree char *comments = g_strconcat(by, source->builders, "\n\n", source->comments, NULL);
    zone->credits = plain_text_credits(&plain, comments);
    zone->has_reset_every_millis = true;
    zone->reset_every_millis =
        source->reset_mode == CIRCLE_RESET_NEVER
            ? DURATION_NEVER_MS
            : (int64_t)CLAMP(source->lifespan_minutes, 1, LIFESPAN_MINUTES_MAX) * MINUTE_MS;
    warren__world_file__init(file);
    *APPEND(conversion->arena, file->zones, file->n_zones) = zone;
}

/* NULL if nobody could look at it. */
static Warren__DetailDef *convert_extra(conversion_t *conversion, const plain_text_t *plain,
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

static void convert_exit(conversion_t *conversion, const circle_room_t *from, size_t direction,
                         Warren__RoomDef *room)
{
    const circle_exit_t *source = from->exits[direction];
    plain_text_t plain = plain_text_of(conversion, &from->record);
    Warren__ExitDef *exit = mapping_new_message(conversion->arena, &warren__exit_def__descriptor);
    exit->direction = directions[direction];
    exit->description = plain_text_block(&plain, source->description);
    plain_text_add_words(&plain, source->keywords, &exit->keywords, &exit->n_keywords);
    if (circle_world_find(conversion->source, CIRCLE_ROOMS, source->to) != NULL) {
        exit->to = id_of(conversion, source->to);
    } else if (source->to != CIRCLE_NOTHING) {
        conversion->omitted[OMITTED_DEAD_EXITS]++;
    }
    conversion->omitted[OMITTED_DOORS] += source->door != 0;
    if (exit->to != NULL || exit->description != NULL) {
        *APPEND(conversion->arena, room->exits, room->n_exits) = exit;
    }
}

static void convert_room(conversion_t *conversion, const circle_room_t *source)
{
    arena_t *arena = conversion->arena;
    plain_text_t plain = plain_text_of(conversion, &source->record);
    Warren__WorldFile *file = file_for(conversion, source->record.number);
    Warren__RoomDef *room = mapping_new_message(arena, &warren__room_def__descriptor);
    room->id = id_of(conversion, source->record.number);
    room->zone = file->n_zones > 0 ? file->zones[0]->id : id_of(conversion, source->zone);
    room->name = plain_text_line(&plain, source->name);
    room->description = plain_text_block(&plain, source->description);
    if ((source->flags.words[0] & CIRCLE_ROOM_PEACEFUL) != 0) {
        *APPEND(arena, room->flags, room->n_flags) = WARREN__ROOM_DEF__FLAG__SAFE;
    }
    conversion->omitted[OMITTED_ROOM_FLAGS] +=
        source->sector != 0 || (source->flags.words[0] & ~(uint64_t)CIRCLE_ROOM_PEACEFUL) != 0;
    for (size_t direction = 0; direction < CIRCLE_DIRECTIONS; direction++) {
        if (source->exits[direction] != NULL) {
            convert_exit(conversion, source, direction, room);
        }
    }
    for (size_t i = 0; i < source->extra_count; i++) {
        Warren__DetailDef *detail = convert_extra(conversion, &plain, &source->extras[i]);
        if (detail != NULL) {
            *APPEND(arena, room->details, room->n_details) = detail;
        }
    }
    *APPEND(arena, file->rooms, file->n_rooms) = room;
    g_hash_table_insert(conversion->rooms, GINT_TO_POINTER(source->record.number), room);
}

static bool shares_a_keyword(const Warren__DetailDef *detail, const Warren__ItemDef *item)
{
    for (size_t i = 0; i < detail->n_keywords; i++) {
        for (size_t j = 0; j < item->n_keywords; j++) {
            if (g_ascii_strcasecmp(detail->keywords[i], item->keywords[j]) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* An object has no description but the extra one that answers to one of its own keywords. */
static void convert_object_extras(conversion_t *conversion, const circle_object_t *source,
                                  Warren__ItemDef *item)
{
    plain_text_t plain = plain_text_of(conversion, &source->record);
    for (size_t i = 0; i < source->extra_count; i++) {
        Warren__DetailDef *detail = convert_extra(conversion, &plain, &source->extras[i]);
        if (detail != NULL && item->description == NULL && shares_a_keyword(detail, item)) {
            item->description = detail->description;
            plain_text_add_words(&plain, source->extras[i].keywords, &item->keywords,
                                 &item->n_keywords);
        } else if (detail != NULL) {
            *APPEND(conversion->arena, item->details, item->n_details) = detail;
        }
    }
}

static void convert_object(conversion_t *conversion, const circle_object_t *source)
{
    plain_text_t plain = plain_text_of(conversion, &source->record);
    Warren__ItemDef *item = mapping_new_message(conversion->arena, &warren__item_def__descriptor);
    item->id = id_of(conversion, source->record.number);
    item->name = plain_text_line(&plain, source->short_description);
    plain_text_add_words(&plain, source->keywords, &item->keywords, &item->n_keywords);
    item->on_floor = plain_text_block(&plain, source->long_description);
    convert_object_extras(conversion, source, item);
    if (source->type == CIRCLE_TYPE_CONTAINER) {
        item->has_capacity = true;
        item->capacity = (uint32_t)CLAMP(source->values[0], 1, CAPACITY_MAX);
    }
    item->fixed = (source->wear_flags.words[0] & CIRCLE_WEAR_TAKE) == 0;
    item->has_fixed = item->fixed;
    conversion->omitted[OMITTED_ACTION_DESCRIPTIONS] += source->action_description[0] != '\0';

    Warren__WorldFile *file = file_for(conversion, source->record.number);
    *APPEND(conversion->arena, file->items, file->n_items) = item;
    g_hash_table_insert(conversion->items, GINT_TO_POINTER(source->record.number), item);
}

static void count_unconverted(conversion_t *conversion)
{
    GPtrArray *const *records = conversion->source->records;
    size_t *omitted = conversion->omitted;
    omitted[OMITTED_CREATURES] = records[CIRCLE_MOBS]->len;
    omitted[OMITTED_SHOPS] = records[CIRCLE_SHOPS]->len;
    omitted[OMITTED_TRIGGERS] = records[CIRCLE_TRIGGERS]->len;
    omitted[OMITTED_ITEM_STATISTICS] = records[CIRCLE_OBJECTS]->len;
    omitted[OMITTED_UNLISTED_FILES] = conversion->source->unlisted_files;
    for (circle_kind_t kind = 0; kind < CIRCLE_KINDS; kind++) {
        for (guint i = 0; i < records[kind]->len; i++) {
            const circle_record_t *record = records[kind]->pdata[i];
            omitted[OMITTED_TRIGGER_ATTACHMENTS] += record->triggers.count;
        }
    }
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
    file->world->start = id_of(conversion, start->number);
    return file;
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
    conversion->heading = new_heading(conversion);
    conversion->zone_files =
        arena_alloc(conversion->arena, records[CIRCLE_ZONES]->len * sizeof(Warren__WorldFile));
    for (guint i = 0; i < records[CIRCLE_ZONES]->len; i++) {
        convert_zone(conversion, records[CIRCLE_ZONES]->pdata[i], &conversion->zone_files[i]);
    }
    for (guint i = 0; i < records[CIRCLE_ROOMS]->len; i++) {
        convert_room(conversion, records[CIRCLE_ROOMS]->pdata[i]);
    }
    for (guint i = 0; i < records[CIRCLE_OBJECTS]->len; i++) {
        convert_object(conversion, records[CIRCLE_OBJECTS]->pdata[i]);
    }
    count_unconverted(conversion);
    conversion_run_resets(conversion);
    return conversion;
}

void conversion_free(conversion_t *conversion)
{
    g_hash_table_unref(conversion->rooms);
    g_hash_table_unref(conversion->items);
    arena_free(conversion->arena);
    g_free(conversion);
}
