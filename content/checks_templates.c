/* Anybody can build a room from a template, so a template may have nothing that yields goods, and
 * nothing that must be the only one of its kind. */
#include "content/checks.h"

#include "messages/address.h"

static void forbid(const checker_t *checker, bool is_given, const void *value, const char *key)
{
    if (is_given) {
        problems_add_at(checker->problems, value, "%s: not for a room template", key);
    }
}

static bool yields_goods(const Warren__ItemDef *item)
{
    for (size_t i = 0; i < item->n_effects; i++) {
        Warren__EffectDef__EffectCase kind = item->effects[i]->effect_case;
        if (kind == WARREN__EFFECT_DEF__EFFECT_GRANT_LOOT ||
            kind == WARREN__EFFECT_DEF__EFFECT_SPAWN) {
            return true;
        }
    }
    return item->prizes != NULL;
}

static void check_object(const checker_t *checker, const Warren__PlacementDef *placement)
{
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, placement->template_);
    if (item != NULL && yields_goods(item)) {
        problems_add_at(checker->problems, &placement->template_,
                        "template: '%s' yields loot or creatures, and every player could build it",
                        item->id);
    }
    if (catalog_find(checker->catalogs->placements, placement->id) != NULL) {
        problems_add_at(checker->problems, &placement->id,
                        "id: an object in one of the world's rooms has '%s'", placement->id);
    }
}

static void check_template(const checker_t *checker, const Warren__RoomDef *template)
{
    forbid(checker, template->n_loot > 0, &template->loot, "loot");
    forbid(checker, template->n_spawns > 0, &template->spawns, "spawns");
    forbid(checker, template->encounters != NULL, &template->encounters, "encounters");
    forbid(checker, template->owner != NULL, &template->owner, "owner");
    for (size_t i = 0; i < template->n_exits; i++) {
        forbid(checker, template->exits[i]->door != NULL, &template->exits[i]->door, "door");
    }
    for (size_t i = 0; i < template->n_objects; i++) {
        check_object(checker, template->objects[i]);
    }
}

void checks_run_on_templates(const checker_t *checker)
{
    const Warren__WorldFile *content = checker->content;
    for (size_t i = 0; i < content->n_room_templates; i++) {
        check_template(checker, content->room_templates[i]);
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        const Warren__RoomDef *room = content->rooms[i];
        if (room->id != NULL && estate_id_parse(room->id, NULL)) {
            problems_add_at(checker->problems, &room->id,
                            "id: those that end in %c and a number are for players' rooms",
                            ESTATE_MARK);
        }
    }
}
