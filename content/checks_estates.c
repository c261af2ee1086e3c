/* Anybody can build a room from a template, so a template may have nothing that yields goods. */
#include "content/checks.h"

#include "messages/address.h"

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
}

static void check_template(const checker_t *checker, const Warren__RoomDef *template)
{
    if (template->n_loot > 0) {
        problems_add_at(checker->problems, &template->loot,
                        "loot: not for a room template, as every player could build it");
    }
    for (size_t i = 0; i < template->n_objects; i++) {
        check_object(checker, template->objects[i]);
    }
}

void checks_run_on_estates(const checker_t *checker)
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
