#include "actors/combat/gear.h"
#include "actors/combat/verbs.h"
#include "actors/room/story.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/uncarried.h"

static void take_off(deed_t *deed, entity_t *item)
{
    Warren__ItemState *state = item_edit(deed->room, item);
    state->has_slot = false;
    deed->step->is_durable = true;
    story_t story = {.kind = "unequip",
                     .pattern = state->slot == WARREN__SLOT__WIELDED ? "$A {put|puts} away $I."
                                                                     : "$A {remove|removes} $I.",
                     .actor = deed->player,
                     .thing = item};
    story_tell(deed->room, &story, deed->step);
}

static void put_on(deed_t *deed, entity_t *item)
{
    Warren__Slot slot = item->def->slot;
    entity_t *old = entity_in_slot(deed->player, slot);
    if (old != NULL) {
        take_off(deed, old);
    }
    Warren__ItemState *state = item_edit(deed->room, item);
    RECORD_SET(state, slot, slot);
    deed->step->is_durable = true;
    story_t story = {
        .kind = "equip", .pattern = "$A {wear|wears} $I.", .actor = deed->player, .thing = item};
    if (slot == WARREN__SLOT__WIELDED) {
        story.pattern = "$A {wield|wields} $I.";
    } else if (slot == WARREN__SLOT__HELD) {
        story.pattern = "$A {hold|holds} $I.";
    }
    story_tell(deed->room, &story, deed->step);
}

static bool can_put_on(const entity_t *item)
{
    return item->def != NULL && item->def->has_slot && !item_state(item)->has_slot;
}

/* One thing takes the place of what is in its slot. `all` fills only the slots that are free. */
static void equip(deed_t *deed, const char *verb)
{
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_list_t named = phrase_select(&phrase, entity_list(&deed->player->contents, deed->step));
    bool has_equipped = false;
    for (size_t i = 0; i < named.count && (phrase.is_all || !has_equipped); i++) {
        entity_t *item = named.entities[i];
        if (can_put_on(item) &&
            (!phrase.is_all || entity_in_slot(deed->player, item->def->slot) == NULL)) {
            put_on(deed, item);
            has_equipped = true;
        }
    }
    if (has_equipped) {
        return;
    }
    if (phrase.is_all) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You have nothing more to %s.", verb);
    } else if (named.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "%s", uncarried_reason(deed));
    } else if (item_state(named.entities[0])->has_slot) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are already using that.");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot %s %s.", verb,
                    entity_name(named.entities[0]));
    }
}

void verb_wield(deed_t *deed)
{
    equip(deed, "wield");
}

void verb_wear(deed_t *deed)
{
    equip(deed, "wear");
}

void verb_remove(deed_t *deed)
{
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_list_t named = phrase_select(&phrase, gear_of(deed->player, deed->step));
    if (named.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You are not wearing or wielding that.");
    }
    for (size_t i = 0; i < named.count && (phrase.is_all || i == 0); i++) {
        take_off(deed, named.entities[i]);
    }
}
