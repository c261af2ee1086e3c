/* The objects that rooms start with, apart from where they stand; and room templates. */
#include "content/checks.h"

#include "content/behaviors.h"
#include "content/world.h"

static const Warren__ItemDef *template_of(const checker_t *checker,
                                          const Warren__PlacementDef *placement)
{
    return catalog_find(checker->catalogs->items, placement->template_);
}

static void check_facing(const checker_t *checker, const Warren__PlacementDef *placement,
                         const Warren__ItemDef *item)
{
    Warren__Direction facing = placement->facing;
    bool is_main = facing >= WARREN__DIRECTION__NORTH && facing <= WARREN__DIRECTION__WEST;
    bool is_diagonal =
        facing >= WARREN__DIRECTION__NORTHEAST && facing <= WARREN__DIRECTION__NORTHWEST;
    bool is_large =
        item->n_size == AXIS_COUNT && (item->size[AXIS_X] > 1 || item->size[AXIS_Y] > 1);
    if (!is_main && !is_diagonal) {
        problems_add_at(checker->problems, &placement->facing,
                        "facing: must be a compass direction");
    } else if (is_diagonal && is_large) {
        problems_add_at(checker->problems, &placement->facing,
                        "facing: '%s' covers several tiles, so it faces north, east, south or west",
                        item->id);
    }
}

static void check_placement(const checker_t *checker, const Warren__PlacementDef *placement)
{
    problems_t *problems = checker->problems;
    const Warren__ItemDef *item = template_of(checker, placement);
    if (g_strcmp0(placement->id, "self") == 0) {
        problems_add_at(problems, &placement->id,
                        "id: in effects, 'self' is the object that is used; choose another");
    }
    if (item == NULL) {
        return;
    }
    if (!item->furniture) {
        problems_add_at(problems, &placement->template_,
                        "template: item '%s' is not furniture; list it under 'objects', or put it "
                        "in the room's 'loot'",
                        item->id);
    }
    check_facing(checker, placement, item);
    if (placement->has_recharge_millis && !item_def_behaves_as(item, BEHAVIOR(FIREWORK)) &&
        problems_is_sound(problems, &item->behavior)) {
        problems_add_at(problems, &placement->recharge_millis, "recharge: '%s' is not a firework",
                        item->id);
    }
}

void checks_run_on_placements(const checker_t *checker, const Warren__RoomDef *room)
{
    if (room->n_objects > ROOM_ITEMS_MAX) {
        problems_add_at(checker->problems, &room->objects,
                        "objects: has %zu, and a room holds at most %d", room->n_objects,
                        ROOM_ITEMS_MAX);
    }
    for (size_t i = 0; i < room->n_objects; i++) {
        check_placement(checker, room->objects[i]);
    }
}

/* One whose template has a problem of its own has the benefit of the doubt. */
static bool is_pad(const checker_t *checker, const Warren__PlacementDef *placement)
{
    const Warren__ItemDef *item = template_of(checker, placement);
    return item == NULL || !problems_is_sound(checker->problems, &item->behavior) ||
           item_def_behaves_as(item, BEHAVIOR(TELEPORT)) ||
           item_def_behaves_as(item, BEHAVIOR(TELEPORT_TILE));
}

static bool has_other_partner(GHashTable *partners, const Warren__PlacementDef *pad,
                              const Warren__PlacementDef *partner)
{
    const Warren__PlacementDef *known = g_hash_table_lookup(partners, pad);
    return known != NULL && known != partner;
}

static void check_pair(const checker_t *checker, const Warren__PlacementDef *pad,
                       const Warren__PlacementDef *other, GHashTable *partners)
{
    problems_t *problems = checker->problems;
    if (pad == other) {
        problems_add_at(problems, &pad->pair, "pair: a pad cannot be its own pair");
    } else if (!is_pad(checker, pad) || !is_pad(checker, other)) {
        problems_add_at(problems, &pad->pair, "pair: '%s' is not a teleport or a teleport_tile",
                        (is_pad(checker, pad) ? other : pad)->template_);
    } else if (has_other_partner(partners, pad, other) || has_other_partner(partners, other, pad)) {
        const Warren__PlacementDef *taken = has_other_partner(partners, pad, other) ? pad : other;
        place_t place = problems_origin(problems, g_hash_table_lookup(partners, taken));
        problems_add_at(problems, &pad->pair, "pair: '%s' is already paired with the pad at %s:%u",
                        taken->id, place.file, place.line);
    } else {
        g_hash_table_insert(partners, (void *)pad, (void *)other);
        g_hash_table_insert(partners, (void *)other, (void *)pad);
    }
}

void checks_run_on_pairs(const checker_t *checker)
{
    g_autoptr(GHashTable) partners = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < checker->content->n_rooms; i++) {
        const Warren__RoomDef *room = checker->content->rooms[i];
        for (size_t j = 0; j < room->n_objects; j++) {
            const Warren__PlacementDef *pad = room->objects[j];
            const placement_site_t *other = catalog_find(checker->catalogs->placements, pad->pair);
            if (other != NULL) {
                check_pair(checker, pad, other->def, partners);
            }
        }
    }
}

static void forbid(const checker_t *checker, bool is_given, const void *value, const char *key)
{
    if (is_given) {
        problems_add_at(checker->problems, value, "%s: cannot be in a room template", key);
    }
}

static void check_template_placements(const checker_t *checker, const Warren__RoomDef *room)
{
    g_autoptr(catalog_t) ids = catalog_new("placed object");
    for (size_t i = 0; i < room->n_objects; i++) {
        Warren__PlacementDef *placement = room->objects[i];
        forbid(checker, placement->pair != NULL, &placement->pair, "pair");
        catalog_add(ids, &placement->id, placement, checker->problems);
        const placement_site_t *site = catalog_find(checker->catalogs->placements, placement->id);
        if (site != NULL) {
            place_t place = problems_origin(checker->problems, &site->def->id);
            problems_add_at(checker->problems, &placement->id,
                            "id: '%s' is taken by a room's object, at %s:%u", placement->id,
                            place.file, place.line);
        }
    }
}

void checks_run_on_room_template(const checker_t *checker, const Warren__RoomDef *room)
{
    forbid(checker, room->n_spawns > 0, &room->spawns, "spawns");
    forbid(checker, room->encounters != NULL, &room->encounters, "encounters");
    forbid(checker, room->owner != NULL, &room->owner, "owner");
    forbid(checker, room->n_rights > 0, &room->rights, "rights");
    for (size_t i = 0; i < room->n_exits; i++) {
        forbid(checker, room->exits[i]->door != NULL, &room->exits[i]->door, "door");
    }
    if (room->zone != NULL && catalog_find(checker->catalogs->zones, room->zone) == NULL &&
        !sources_may_hide(checker->sources, room->zone)) {
        catalog_report_unknown(checker->catalogs->zones, &room->zone, checker->problems);
    }
    check_template_placements(checker, room);
}
