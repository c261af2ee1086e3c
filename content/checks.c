#include "content/checks.h"

#include "content/world.h"
#include "messages/field.h"

const void *checks_resolve(const checker_t *checker, catalog_t *catalog, char *const *reference)
{
    const void *definition = catalog_find(catalog, *reference);
    if (definition == NULL && *reference != NULL &&
        !sources_may_hide(checker->sources, *reference)) {
        catalog_report_unknown(catalog, reference, checker->problems);
    }
    return definition;
}

static void check_reset(const checker_t *checker, bool is_given, const int64_t *every_ms)
{
    if (is_given && *every_ms < RESET_EVERY_MIN_MS) {
        problems_add_at(checker->problems, every_ms,
                        "reset_every: must be at least %ds; write never for no resets",
                        RESET_EVERY_MIN_MS / 1000);
    }
}

static void check_capacity(const checker_t *checker, bool is_given, const uint32_t *capacity,
                           const char *meaning_of_none)
{
    if (is_given && *capacity == 0) {
        problems_add_at(checker->problems, capacity,
                        "capacity: must be at least 1; leave it out for %s", meaning_of_none);
    }
}

static void check_details(const checker_t *checker, Warren__DetailDef *const *details, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (details[i]->n_keywords == 0 &&
            problems_is_sound(checker->problems, &details[i]->keywords)) {
            problems_add_at(checker->problems, details[i],
                            "a detail needs keywords, or nobody can look at it");
        }
    }
}

static void check_item(const checker_t *checker, const Warren__ItemDef *item)
{
    check_capacity(checker, item->has_capacity, &item->capacity, "an item that holds nothing");
    if (item->has_capacity && item->stackable) {
        problems_add_at(checker->problems, &item->stackable, "a container cannot be stackable");
    }
    check_details(checker, item->details, item->n_details);
}

static void check_exits(const checker_t *checker, const Warren__RoomDef *room)
{
    const Warren__ExitDef *taken[WARREN__DIRECTION__OUT + 1] = {0};
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__ExitDef *exit = room->exits[i];
        checks_resolve(checker, checker->rooms, &exit->to);
        const Warren__ExitDef *first = taken[exit->direction];
        if (!problems_is_sound(checker->problems, &exit->direction)) {
            continue;
        }
        if (first == NULL) {
            taken[exit->direction] = exit;
            continue;
        }
        const ProtobufCEnumValue *direction = protobuf_c_enum_descriptor_get_value(
            &warren__direction__descriptor, (int)exit->direction);
        char name[FIELD_NAME_BYTES];
        problems_add_at(
            checker->problems, &exit->direction, "duplicate exit %s; the first is on line %u",
            field_enum_name(direction, name), problems_origin(checker->problems, first).line);
    }
}

static void check_room(const checker_t *checker, const Warren__RoomDef *room)
{
    check_capacity(checker, room->has_capacity, &room->capacity, "no limit");
    check_reset(checker, room->has_reset_every_millis, &room->reset_every_millis);
    check_exits(checker, room);
    check_details(checker, room->details, room->n_details);
    if (room->n_loot > 0) {
        checks_run_on_loot(checker, room);
    }
}

void checks_run(const checker_t *checker, const Warren__WorldFile *content)
{
    if (content->world != NULL) {
        checks_resolve(checker, checker->rooms, &content->world->start);
    }
    for (size_t i = 0; i < content->n_zones; i++) {
        const Warren__ZoneDef *zone = content->zones[i];
        check_reset(checker, zone->has_reset_every_millis, &zone->reset_every_millis);
    }
    for (size_t i = 0; i < content->n_items; i++) {
        check_item(checker, content->items[i]);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        check_room(checker, content->rooms[i]);
    }
}
