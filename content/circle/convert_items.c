#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "content/world.h"
#include "messages/mapping.h"

enum {
    CAPACITY_MAX = 100, /* CircleMUD limits a container by weight; a pound becomes a thing. */
    VALUE_MAX = 10000000,
    EXTRA_NO_SELL = 1 << 16,
};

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
    plain_text_t plain = conversion_text(conversion, &source->record);
    for (size_t i = 0; i < source->extra_count; i++) {
        Warren__DetailDef *detail = conversion_detail(conversion, &plain, &source->extras[i]);
        if (detail != NULL && item->description == NULL && shares_a_keyword(detail, item)) {
            item->description = detail->description;
            plain_text_add_words(&plain, source->extras[i].keywords, &item->keywords,
                                 &item->n_keywords);
        } else if (detail != NULL) {
            *APPEND(conversion->arena, item->details, item->n_details) = detail;
        }
    }
}

static bool is_takeable(const circle_object_t *source)
{
    return (source->wear_flags.words[0] & CIRCLE_WEAR_TAKE) != 0;
}

static void convert_worth(conversion_t *conversion, const circle_object_t *source,
                          Warren__ItemDef *item)
{
    item->value = (uint32_t)CLAMP(source->cost, 0, VALUE_MAX);
    item->has_value = item->value > 0;
    const char *tag = circle_type_tag(source->type);
    if (tag != NULL && (source->extra_flags.words[0] & EXTRA_NO_SELL) == 0) {
        *APPEND(conversion->arena, item->tags, item->n_tags) = arena_strdup(conversion->arena, tag);
        conversion->tagged_types[source->type] = true;
    }
}

void conversion_add_item(conversion_t *conversion, const circle_object_t *source)
{
    plain_text_t plain = conversion_text(conversion, &source->record);
    Warren__ItemDef *item = mapping_new_message(conversion->arena, &warren__item_def__descriptor);
    item->id = conversion_id(conversion, source->record.number);
    item->name = plain_text_line(&plain, source->short_description);
    plain_text_add_words(&plain, source->keywords, &item->keywords, &item->n_keywords);
    item->on_floor = plain_text_block(&plain, source->long_description);
    convert_object_extras(conversion, source, item);
    if (source->type == CIRCLE_TYPE_CONTAINER) {
        item->has_capacity = true;
        item->capacity = (uint32_t)CLAMP(source->values[0], 1, CAPACITY_MAX);
    }
    item->fixed = !is_takeable(source);
    item->has_fixed = item->fixed;
    if (!item->fixed) {
        convert_worth(conversion, source, item);
        conversion_make_gear(conversion, source, item);
    }
    conversion->omitted[OMITTED_ITEM_USES] += circle_type_has_use(source->type);
    conversion->omitted[OMITTED_ACTION_DESCRIPTIONS] += source->action_description[0] != '\0';

    Warren__WorldFile *file = conversion_file(conversion, source->record.number);
    *APPEND(conversion->arena, file->items, file->n_items) = item;
    g_hash_table_insert(conversion->items, GINT_TO_POINTER(source->record.number), item);
}

uint32_t conversion_coins_in(const conversion_t *conversion, int object_number)
{
    const circle_object_t *source =
        circle_world_find(conversion->source, CIRCLE_OBJECTS, object_number);
    bool is_pile = source != NULL && source->type == CIRCLE_TYPE_MONEY && is_takeable(source);
    return is_pile ? (uint32_t)CLAMP(source->values[0], 0, STACK_QUANTITY_MAX) : 0;
}
