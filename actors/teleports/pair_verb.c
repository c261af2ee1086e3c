/* Pairing gives both pads new names, so their old partners find them gone and need not be told. */
#include "actors/room/story.h"
#include "actors/teleports/pad.h"
#include "actors/teleports/sites.h"
#include "actors/teleports/teleports.h"
#include "actors/verbs/naming.h"

#include <inttypes.h>

/* The first of the player's own pads that `text` names, other than `except`; or a refusal. */
static entity_t *find_pad(deed_t *deed, const char *text, const entity_t *except)
{
    phrase_t phrase = phrase_parse(text, deed->step);
    entity_list_t named =
        phrase_select(&phrase, phrase_at_hand(deed->room, deed->player, deed->step));
    const char *reason = "You see no such pad here.";
    for (size_t i = 0; i < named.count; i++) {
        entity_t *pad = named.entities[i];
        if (!pad_is(pad)) {
            reason = "Only teleport pads can be paired.";
        } else if (pad == except || pad->def->stackable) {
            reason = "It takes two separate pads to make a pair.";
        } else if (!object_belongs_to(pad, deed->player)) {
            reason = "You can pair only pads that you carry, or that you have placed.";
        } else if (pad_holder(pad, deed->step->now_ms) != NULL) {
            deed_refuse(deed, WARREN__CODE__BUSY, "That pad is in use. Try again in a moment.");
            return NULL;
        } else {
            return pad;
        }
    }
    deed_refuse(deed, named.count > 0 ? WARREN__CODE__NOT_ALLOWED : WARREN__CODE__NOT_FOUND, "%s",
                reason);
    return NULL;
}

/* The pad's home is now this room, which needs no record of it while it stays here. */
static void rename_pad(room_t *room, entity_t *pad, step_t *step)
{
    if (object_is_placed(pad)) {
        behavior_of(pad)->on_lifting(room, pad, step);
    }
    Warren__PadState *state = pad_edit(room, pad);
    RECORD_SET(state, version, state->version + 1);
    Warren__PadName name = WARREN__PAD_NAME__INIT;
    name.home = room->id;
    name.tag = arena_printf(step->scratch, "%s/%" PRIu64, pad->record->id, state->version);
    record_free(state->name);
    state->name = record_copy(&name.base);
}

static void introduce(room_t *room, entity_t *pad, const entity_t *partner)
{
    Warren__PadState *state = pad_edit(room, pad);
    record_free(state->partner);
    state->partner = record_copy(&pad_state(partner)->name->base);
}

void verb_pair(deed_t *deed)
{
    room_t *room = deed->room;
    entity_t *first = find_pad(deed, deed->action.target, NULL);
    entity_t *second = first != NULL ? find_pad(deed, deed->action.other, first) : NULL;
    if (second == NULL) {
        return;
    }
    if (room->state->n_pad_sites >= PAD_SITES_FOR_PAIRING_MAX) {
        deed_refuse(deed, WARREN__CODE__FULL,
                    "Too many pads have been paired in this room. Pair them in another.");
        return;
    }
    rename_pad(room, first, deed->step);
    rename_pad(room, second, deed->step);
    introduce(room, first, second);
    introduce(room, second, first);
    deed->step->is_durable = true;
    story_t story = {.kind = "pair",
                     .pattern = "$A {pair|pairs} $I with $W.",
                     .actor = deed->player,
                     .thing = first,
                     .others = {&second, 1},
                     .words = story_name(second, deed->step)};
    story_tell(room, &story, deed->step);
}
