/* The verb `pickup`. A piece only ever goes to its owner, or, if it has none, to one with rights.
 */
#include "actors/estates/depot.h"
#include "actors/estates/estate_verbs.h"
#include "actors/estates/pieces.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "messages/address.h"

static bool can_carry(const room_t *room, const entity_t *player, const entity_t *piece)
{
    return goods_space(room, player) > piece->nested;
}

/* A NULL `holder` leaves it loose on the floor. */
static void lift(deed_t *deed, entity_t *piece, entity_t *holder)
{
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__PICKUP, deed->player};
    object_pick_up(deed->room, piece, holder, cause, deed->step);
    Warren__ObjectState *state = object_edit(deed->room, piece);
    record_set_text(&state->owner, NULL);
    RECORD_CLEAR(state, stack_height);
}

static void tell_of_lifting(deed_t *deed, const entity_t *piece, const char *pattern,
                            const char *whose)
{
    story_t story = {.kind = "picked_up",
                     .pattern = pattern,
                     .actor = deed->player,
                     .thing = piece,
                     .others = entity_forest(&piece->contents, deed->step),
                     .words = whose};
    story_tell(deed->room, &story, deed->step);
}

static void take(deed_t *deed, entity_t *piece)
{
    if (object_state(piece)->owner == NULL && piece->def != NULL && piece->def->fixed) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot take %s.", entity_name(piece));
    } else if (!can_carry(deed->room, deed->player, piece)) {
        deed_refuse(deed, WARREN__CODE__FULL, "You cannot carry more than %d things.", CARRIED_MAX);
    } else {
        lift(deed, piece, deed->player);
        tell_of_lifting(deed, piece, "$A {pick|picks} up $I.", NULL);
    }
}

static void send_back(deed_t *deed, entity_t *piece)
{
    const char *owner_id = arena_strdup(deed->step->scratch, object_state(piece)->owner);
    entity_t *owner = room_player(deed->room, owner_id);
    if (entity_is_present(owner) && can_carry(deed->room, owner, piece)) {
        lift(deed, piece, owner);
        tell_of_lifting(deed, piece, "$A {hand|hands} $I back to $W.", entity_name(owner));
    } else if (deed->step->is_congested) {
        deed_refuse(deed, WARREN__CODE__UNAVAILABLE, "It cannot be sent to its owner just now.");
    } else {
        lift(deed, piece, NULL);
        depot_send(deed->room, piece, owner_id, deed->step);
        tell_of_lifting(deed, piece, "$A {send|sends} $I away, for $W to reclaim.",
                        player_name_in(owner_id));
    }
}

void verb_pickup(deed_t *deed)
{
    entity_t *piece = pieces_find(deed, true);
    if (piece == NULL) {
        return;
    }
    bool is_own = object_is_placed_by(piece, deed->player);
    if (!(is_own || pieces_check_rights(deed)) || !pieces_check_lifting(deed, piece)) {
        return;
    }
    vacancy_t vacancy = pieces_vacancy(piece);
    if (is_own || object_state(piece)->owner == NULL) {
        take(deed, piece);
    } else {
        send_back(deed, piece);
    }
    if (!object_is_placed(piece)) {
        pieces_settle(deed->room, vacancy, deed->step);
    }
}
