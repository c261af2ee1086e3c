/* The verb `pickup`. A piece only ever goes to its owner, or, if it has none, to one with rights.
 */
#include "actors/estates/estate_verbs.h"
#include "actors/estates/pieces.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"

static bool can_carry(const room_t *room, const entity_t *player, const entity_t *piece)
{
    return goods_space(room, player) > piece->nested;
}

static void lift_for(deed_t *deed, entity_t *piece, entity_t *holder, const char *pattern)
{
    room_t *room = deed->room;
    vacancy_t vacancy = pieces_vacancy(piece);
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__PICKUP, deed->player};
    object_pick_up(room, piece, holder, cause, deed->step);
    Warren__ObjectState *state = object_edit(room, piece);
    record_set_text(&state->owner, NULL);
    RECORD_CLEAR(state, stack_height);
    story_t story = {.kind = "picked_up",
                     .pattern = pattern,
                     .actor = deed->player,
                     .thing = piece,
                     .others = entity_forest(&piece->contents, deed->step),
                     .words = entity_name(holder)};
    story_tell(room, &story, deed->step);
    pieces_settle(room, vacancy, deed->step);
}

static void take(deed_t *deed, entity_t *piece)
{
    if (object_state(piece)->owner == NULL && piece->def != NULL && piece->def->fixed) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot take %s.", entity_name(piece));
    } else if (!can_carry(deed->room, deed->player, piece)) {
        deed_refuse(deed, WARREN__CODE__FULL, "You cannot carry more than %d things.", CARRIED_MAX);
    } else {
        lift_for(deed, piece, deed->player, "$A {pick|picks} up $I.");
    }
}

static void send_back(deed_t *deed, entity_t *piece)
{
    entity_t *owner = room_player(deed->room, object_state(piece)->owner);
    if (entity_is_present(owner) && can_carry(deed->room, owner, piece)) {
        lift_for(deed, piece, owner, "$A {hand|hands} $I back to $W.");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That belongs to another player.");
    }
}

void verb_pickup(deed_t *deed)
{
    entity_t *piece = pieces_find(deed, true);
    if (piece == NULL) {
        return;
    }
    bool is_own = pieces_is_owner(piece, deed->player);
    if (!(is_own || pieces_check_rights(deed)) || !pieces_check_lifting(deed, piece)) {
        return;
    }
    if (is_own || object_state(piece)->owner == NULL) {
        take(deed, piece);
    } else {
        send_back(deed, piece);
    }
}
