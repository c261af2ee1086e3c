/* Effects on the player who sets them off. */
#include "actors/combat/wounds.h"
#include "actors/effects/dialogue.h"
#include "actors/effects/effect_kinds.h"
#include "actors/effects/grant.h"
#include "actors/population/loot_table.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"
#include "messages/address.h"

#include <string.h>

const char *effect_grant_loot(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    room_t *room = occasion->room;
    entity_t *player = occasion->player;
    step_t *step = occasion->step;
    chance_t chance = chance_of_room(room);
    haul_t haul = loot_table_roll(effect->grant_loot, room, player, &chance, step);
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__LOOT, player};
    for (const goods_t *goods = haul.goods; goods < haul.goods + haul.count; goods++) {
        const char *objection = grant_objection(room, goods, player);
        if (objection != NULL) {
            return objection;
        }
        grant_and_tell(room, goods, player, cause, &chance, step);
    }
    return NULL;
}

const char *effect_heal(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    room_t *room = occasion->room;
    entity_t *player = occasion->player;
    if (fighter_state(player)->hp == 0) {
        return "It is too late for healing.";
    }
    wounds_rest(room, player, occasion->step);
    chance_t chance = chance_of_room(room);
    story_t story = {.kind = "heal", .target = player};
    story.amount = wounds_mend(room, player, chance_throw(&chance, effect->heal));
    story.pattern =
        story.amount > 0 ? "$T [regain|regains] $N hp." : "$T [are|is] in full health already.";
    story_tell(room, &story, occasion->step);
    return NULL;
}

const char *effect_dialogue(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    return dialogue_begin(occasion->room, occasion->player, effect->dialogue, occasion->source,
                          occasion->step);
}

/* A player can leave only in a wake, so the journey is stored with the rest of the use. */
const char *effect_teleport(const occasion_t *occasion, const Warren__EffectDef *effect)
{
    step_t *step = occasion->step;
    if (world_room(occasion->room->world, effect->teleport) == NULL) {
        return "The place that it leads to is gone.";
    }
    if (step->is_congested ||
        !step_can_reach(step, step_keep(step, address_of_room(effect->teleport)))) {
        return "The place that it leads to cannot be reached just now. Try again in a moment.";
    }
    Warren__Departure departure = WARREN__DEPARTURE__INIT;
    departure.player = occasion->player->record->id;
    departure.room = effect->teleport;
    Warren__RoomState *state = room_edit(occasion->room);
    RECORD_APPEND(state, departures, &departure);
    return NULL;
}

void effect_send_departures(room_t *room, step_t *step)
{
    while (room->state->n_departures > 0) {
        Warren__RoomState *state = room_edit(room);
        entity_t *player = room_player(room, state->departures[0]->player);
        const Warren__RoomDef *to = world_room(room->world, state->departures[0]->room);
        RECORD_REMOVE(state, departures, 0);
        /* The dead are left to go where the dead go. */
        if (player != NULL && fighter_state(player)->hp > 0 && to != NULL &&
            strcmp(to->id, room->id) != 0) {
            travel_send(room, player, to->id, step);
        }
    }
}
