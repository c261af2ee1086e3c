#include "actors/estates/pieces.h"

#include "actors/estates/rights.h"
#include "actors/estates/siting.h"
#include "actors/grid/layout.h"
#include "actors/objects/behavior.h"
#include "actors/verbs/naming.h"

static bool read_tile(const char *text, tile_t *tile)
{
    g_auto(GStrv) words = g_strsplit(text, " ", 3);
    return g_strv_length(words) == 2 && tile_parse(words[0], words[1], tile);
}

static entity_list_t highest_first(const room_t *room, tile_t tile, step_t *step)
{
    entity_list_t things = layout_things_at(room, tile);
    entity_list_t reversed = {.entities = step_list(step, things.count)};
    for (size_t i = things.count; i-- > 0;) {
        reversed.entities[reversed.count++] = things.entities[i];
    }
    return reversed;
}

entity_t *pieces_find(deed_t *deed, bool at_tile)
{
    const Warren__Action *action = &deed->action;
    const char *name = action->target;
    tile_t tile = {action->x, action->y};
    bool has_tile = at_tile && action->has_x && action->has_y;
    if (!has_tile && name != NULL && read_tile(name, &tile)) {
        has_tile = true;
        name = NULL;
    }
    if (!has_tile && name == NULL) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: %s", verb_find(action->verb)->usage);
        return NULL;
    }
    entity_list_t things = has_tile ? highest_first(deed->room, tile, deed->step)
                                    : entity_list(&deed->room->floor, deed->step);
    entity_list_t pieces = entity_list_filter(things, object_is_placed);
    if (name != NULL) {
        phrase_t phrase = phrase_parse(name, deed->step);
        if (phrase.is_all) {
            deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Name one piece at a time.");
            return NULL;
        }
        pieces = phrase_select(&phrase, pieces);
    }
    if (pieces.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND,
                    "No such furniture is set up %s. For loose things, try 'get'; for lost ones, "
                    "'reclaim'.",
                    has_tile ? "there" : "here");
        return NULL;
    }
    return pieces.entities[0];
}

bool pieces_check_rights(deed_t *deed)
{
    bool has_rights = rights_has(deed->room, deed->player);
    if (!has_rights) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You have no rights in this room.");
    }
    return has_rights;
}

bool pieces_check_lifting(deed_t *deed, const entity_t *piece)
{
    const behavior_t *behavior = behavior_of(piece);
    const char *reason = behavior->bars_lifting != NULL
                             ? behavior->bars_lifting(deed->room, piece, deed->player, deed->step)
                             : NULL;
    return deed_check(deed, reason);
}

vacancy_t pieces_vacancy(const entity_t *piece)
{
    const Warren__Spot *spot = entity_spot(piece);
    return spot != NULL ? (vacancy_t){object_footprint(piece), spot->z} : (vacancy_t){0};
}

void pieces_settle(room_t *room, vacancy_t vacancy, step_t *step)
{
    if (room->ground != NULL && area_size(vacancy.area) > 0) {
        siting_settle(room, vacancy.area, vacancy.height, step);
    }
}

void pieces_take_down(room_t *room, entity_t *piece, step_t *step)
{
    vacancy_t vacancy = pieces_vacancy(piece);
    object_take_down(room, piece, step);
    pieces_settle(room, vacancy, step);
}
