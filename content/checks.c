#include "content/checks.h"

#include "content/channels.h"
#include "content/doorways.h"
#include "content/world.h"
#include "messages/address.h"
#include "messages/field.h"

bool checks_is_given(const checker_t *checker, const void *value)
{
    return problems_origin(checker->problems, value).line > 0;
}

void checks_require_money(const checker_t *checker, const char *id, const void *value,
                          const char *key)
{
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, id);
    if (item == NULL || item->currency || !problems_is_sound(checker->problems, &item->currency)) {
        return;
    }
    if (item->has_capacity || item->fixed) {
        problems_add_at(checker->problems, value, "%s: item '%s' cannot be money, as it is %s", key,
                        id, item->fixed ? "fixed" : "a container");
    } else {
        problems_add_at(checker->problems, value,
                        "%s: item '%s' is not money; give it 'currency: true'", key, id);
    }
}

void checks_run_on_armour(const checker_t *checker, Warren__ArmourDef *const *armour, size_t count)
{
    if (count < 2) {
        return;
    }
    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        char *type = armour[i]->damage_type;
        if (g_hash_table_add(types, type != NULL ? type : "")) {
            continue;
        }
        if (type != NULL) {
            problems_add_at(checker->problems, armour[i], "armour: has two entries for '%s'", type);
        } else {
            problems_add_at(checker->problems, armour[i],
                            "armour: has two entries with no damage_type");
        }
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

static void check_stackable(const checker_t *checker, const Warren__ItemDef *item)
{
    if (item->has_capacity) {
        problems_add_at(checker->problems, &item->stackable, "a container cannot be stackable");
    }
    if (item->has_durability) {
        problems_add_at(checker->problems, &item->durability,
                        "durability: the item is stackable, so its copies cannot differ");
    }
    if (item->n_modifiers > 0) {
        problems_add_at(checker->problems, &item->modifiers,
                        "modifiers: the item is stackable, so its copies cannot differ");
    }
}

static void check_item(const checker_t *checker, const Warren__ItemDef *item)
{
    if (item->currency && (item->has_capacity || item->fixed)) {
        problems_add_at(checker->problems, &item->currency, "currency: money cannot be %s",
                        item->fixed ? "fixed" : "a container");
    } else if (item->stackable) {
        check_stackable(checker, item);
    }
    checks_run_on_armour(checker, item->armour, item->n_armour);
    check_details(checker, item->details, item->n_details);
    checks_run_on_use(checker, item);
    checks_run_on_object(checker, item);
}

static void check_directions(const checker_t *checker, const Warren__RoomDef *room)
{
    const Warren__ExitDef *taken[WARREN__DIRECTION__OUT + 1] = {0};
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__ExitDef *exit = room->exits[i];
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

static void check_door(const checker_t *checker, const Warren__RoomDef *room,
                       const Warren__ExitDef *exit)
{
    const Warren__ExitDef *back = doorway_other_side(checker->catalogs->rooms, room, exit);
    if (back == NULL || back->door == NULL) {
        return;
    }
    const Warren__DoorDef *here = exit->door;
    const Warren__DoorDef *there = back->door;
    if (here->has_starts && there->has_starts && here->starts != there->starts &&
        problems_is_sound(checker->problems, &there->starts)) {
        place_t place = problems_origin(checker->problems, &there->starts);
        problems_add_at(checker->problems, &here->starts,
                        "starts: the door's other side, at %s:%u, starts otherwise; make them "
                        "agree, or make one of them one_sided",
                        place.file, place.line);
    }
}

static void check_encounters(const checker_t *checker, const Warren__RoomDef *room)
{
    const Warren__ZoneDef *zone = catalog_find(checker->catalogs->zones, room->zone);
    bool has_table = room->encounters->table != NULL ||
                     (zone->encounters != NULL && zone->encounters->table != NULL);
    if (!has_table && problems_is_sound(checker->problems, &room->encounters->table) &&
        !sources_may_hide(checker->sources, zone->id)) {
        problems_add_at(checker->problems, room->encounters,
                        "encounters: need a 'table', as zone '%s' has none", zone->id);
    }
}

static void check_player_name(const checker_t *checker, char *const *name, const char *key)
{
    if (*name != NULL && !player_name_is_valid(*name)) {
        problems_add_at(checker->problems, name, "%s: '%.80s' is not a name that a player can have",
                        key, *name);
    }
}

static void check_room_or_template(const checker_t *checker, const Warren__RoomDef *room)
{
    check_directions(checker, room);
    check_details(checker, room->details, room->n_details);
    if (room->n_loot > 0) {
        checks_run_on_loot(checker, room);
    }
    checks_run_on_placements(checker, room);
}

static void check_room(const checker_t *checker, const Warren__RoomDef *room)
{
    check_room_or_template(checker, room);
    for (size_t i = 0; i < room->n_exits; i++) {
        check_door(checker, room, room->exits[i]);
    }
    if (room->encounters != NULL) {
        check_encounters(checker, room);
    }
    check_player_name(checker, &room->owner, "owner");
    for (size_t i = 0; i < room->n_rights; i++) {
        check_player_name(checker, &room->rights[i], "rights");
    }
}

void checks_run(const checker_t *checker)
{
    const Warren__WorldFile *content = checker->content;
    checks_run_on_values(checker);
    checks_run_on_rules(checker);
    checks_run_on_tables(checker);
    checks_run_on_creatures(checker);
    checks_run_on_dialogues(checker);
    checks_run_on_estates(checker);
    channels_check(checker);
    for (size_t i = 0; i < content->n_items; i++) {
        check_item(checker, content->items[i]);
    }
    for (size_t i = 0; i < content->n_objects; i++) {
        check_item(checker, content->objects[i]);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        check_room(checker, content->rooms[i]);
    }
    for (size_t i = 0; i < content->n_room_templates; i++) {
        checks_run_on_room_template(checker, content->room_templates[i]);
        check_room_or_template(checker, content->room_templates[i]);
    }
    checks_run_on_pairs(checker);
}
