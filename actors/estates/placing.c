/* The verbs `place`, `move` and `rotate`. */
#include "actors/estates/estate_verbs.h"
#include "actors/estates/pieces.h"
#include "actors/estates/siting.h"
#include "actors/grid/layout.h"
#include "actors/room/direction.h"
#include "actors/room/story.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/uncarried.h"

static bool has_tile(const Warren__Action *action)
{
    return action->has_x && action->has_y;
}

static void read_tile(const Warren__Action *action, Warren__Spot *spot)
{
    tile_t tile = tile_bounded(action->x, action->y);
    spot->x = tile.x;
    spot->y = tile.y;
}

/* Leaves the heading as it is if the action has none. */
static bool read_facing(deed_t *deed, const entity_t *piece, Warren__Spot *spot)
{
    const char *facing = deed->action.facing;
    const char *fault = facing != NULL ? siting_face(piece, facing, spot) : NULL;
    if (fault != NULL) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "%s", fault);
    }
    return fault == NULL;
}

static bool check_site(deed_t *deed, const entity_t *piece, const Warren__Spot *spot)
{
    return deed_check(deed, siting_fault(deed->room, piece, spot, deed->step));
}

/* In front of the player, or else on the first side, clockwise, that will do. */
static bool find_site_nearby(deed_t *deed, const entity_t *piece, Warren__Spot *spot)
{
    const Warren__Spot *stance = entity_spot(deed->player);
    area_t bulk = object_footprint_at(piece->def, spot);
    for (uint32_t turn = 0; stance != NULL && turn < HEADINGS; turn++) {
        tile_t next = tile_toward(tile_of(stance), stance->heading + turn);
        spot->x = next.x < stance->x ? stance->x - bulk.width : next.x;
        spot->y = next.y < stance->y ? stance->y - bulk.depth : next.y;
        if (siting_fault(deed->room, piece, spot, deed->step) == NULL) {
            return true;
        }
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It fits nowhere near you. Try: place ITEM X Y");
    return false;
}

static bool choose_site(deed_t *deed, const entity_t *piece, Warren__Spot *spot)
{
    if (!read_facing(deed, piece, spot)) {
        return false;
    }
    if (!has_tile(&deed->action)) {
        return check_site(deed, piece, NULL) && find_site_nearby(deed, piece, spot);
    }
    read_tile(&deed->action, spot);
    return check_site(deed, piece, spot);
}

static entity_t *find_carried_piece(deed_t *deed)
{
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_list_t matches =
        phrase_select(&phrase, entity_list(&deed->player->contents, deed->step));
    if (phrase.is_all) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Name one piece at a time.");
        return NULL;
    }
    for (size_t i = 0; i < matches.count; i++) {
        if (matches.entities[i]->def != NULL && matches.entities[i]->def->furniture) {
            return matches.entities[i];
        }
    }
    if (matches.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "%s", uncarried_reason(deed));
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That is not furniture. Try 'drop'.");
    }
    return NULL;
}

/* A sticky pole invites everybody's notes. */
static bool check_may_place(deed_t *deed, const entity_t *piece)
{
    if (item_state(piece)->has_slot) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Remove %s first.", entity_name(piece));
        return false;
    }
    bool is_invited =
        object_is_a(piece, WARREN__OBJECT__BEHAVIOR__POST_IT) &&
        layout_with_behavior(deed->room, WARREN__OBJECT__BEHAVIOR__STICKY_POLE).count > 0;
    return is_invited || pieces_check_rights(deed);
}

/* `story` has its kind and pattern, in which $W is where the piece now is. */
static void tell_of_arranging(deed_t *deed, const entity_t *piece, story_t story)
{
    const Warren__Spot *spot = entity_spot(piece);
    story.actor = deed->player;
    story.thing = piece;
    story.words = piece->def != NULL && piece->def->on_wall ? "on the wall" : "here";
    if (spot != NULL) {
        story.words = arena_printf(deed->step->scratch, "at %d,%d, facing %s", spot->x, spot->y,
                                   direction_name(heading_direction(spot->heading)));
    }
    story_tell(deed->room, &story, deed->step);
}

void verb_place(deed_t *deed)
{
    room_t *room = deed->room;
    step_t *step = deed->step;
    entity_t *piece = find_carried_piece(deed);
    if (piece == NULL || !check_may_place(deed, piece)) {
        return;
    }
    Warren__Spot spot = WARREN__SPOT__INIT;
    bool has_spot = room->ground != NULL && !piece->def->on_wall;
    if (has_spot ? !choose_site(deed, piece, &spot) : !check_site(deed, piece, NULL)) {
        return;
    }
    entity_list_t others = entity_forest(&piece->contents, step);
    if (piece->record->quantity > 1) {
        others = entity_tree(piece, step);
        piece = item_split(room, piece, 1, deed->player, step);
    }
    if (has_spot) {
        RECORD_SET(&spot, z, object_resting_height(room, piece, &spot));
    }
    record_set_text(&object_edit(room, piece)->owner, deed->player->record->id);
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__PLACE, deed->player};
    object_set_down(room, piece, has_spot ? &spot : NULL, cause, step);
    story_t story = {.kind = "placed", .pattern = "$A {place|places} $I $W.", .others = others};
    tell_of_arranging(deed, piece, story);
}

static entity_t *find_movable_piece(deed_t *deed, bool at_tile)
{
    entity_t *piece = pieces_find(deed, at_tile);
    if (piece == NULL || !pieces_check_rights(deed) || !pieces_check_lifting(deed, piece)) {
        return NULL;
    }
    if (deed->room->ground == NULL || entity_spot(piece) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "It stands on no tile, so there is nothing to change.");
        return NULL;
    }
    return piece;
}

static bool is_same_area(area_t area, area_t other)
{
    return tile_equals(area.corner, other.corner) && area.width == other.width &&
           area.depth == other.depth;
}

/* A piece that turns on the spot keeps its place in the stack. */
static void shift(deed_t *deed, entity_t *piece, Warren__Spot spot, const char *pattern)
{
    room_t *room = deed->room;
    if (!read_facing(deed, piece, &spot)) {
        return;
    }
    vacancy_t vacancy = pieces_vacancy(piece);
    bool stays = is_same_area(vacancy.area, object_footprint_at(piece->def, &spot));
    if (!stays && !check_site(deed, piece, &spot)) {
        return;
    }
    if (!stays) {
        RECORD_SET(&spot, z, object_resting_height(room, piece, &spot));
    }
    object_take_down(room, piece, deed->step);
    object_set_up(room, piece, &spot, deed->step);
    tell_of_arranging(deed, piece, (story_t){.kind = "moved", .pattern = pattern});
    if (!stays) {
        pieces_settle(room, vacancy, deed->step);
    }
}

void verb_move(deed_t *deed)
{
    if (!has_tile(&deed->action)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: move THING X Y");
        return;
    }
    entity_t *piece = find_movable_piece(deed, false);
    if (piece != NULL) {
        Warren__Spot spot = *entity_spot(piece);
        read_tile(&deed->action, &spot);
        shift(deed, piece, spot, "$A {move|moves} $I. It is $W.");
    }
}

void verb_rotate(deed_t *deed)
{
    entity_t *piece = find_movable_piece(deed, true);
    if (piece != NULL) {
        Warren__Spot spot = *entity_spot(piece);
        RECORD_SET(&spot, heading, (spot.heading + QUARTER_TURN) % HEADINGS);
        shift(deed, piece, spot, "$A {turn|turns} $I. It is $W.");
    }
}
