#include "actors/estates/petition.h"

#include "actors/verbs/catalogue.h"
#include "messages/address.h"

#include <inttypes.h>

Warren__Petition petition_of(const deed_t *deed, Warren__Petition__Kind kind)
{
    const entity_t *player = deed->player;
    Warren__Petition petition = WARREN__PETITION__INIT;
    petition.kind = kind;
    petition.player = player->record->name;
    petition.gateway = (char *)player->presence.gateway;
    petition.session = player->presence.session;
    petition.request = deed->reply.id;
    petition.key = address_hash(arena_printf(deed->step->scratch, "%" PRIu64 " %" PRIu64,
                                             player_state(player)->series, petition.request));
    return petition;
}

bool petition_send(deed_t *deed, const char *to, Warren__Petition *petition)
{
    if (!step_can_reach(deed->step, to)) {
        /* An earlier copy of the petition may have got through. */
        bool is_building = petition->kind == WARREN__PETITION__KIND__BUILD;
        deed_refuse(deed, WARREN__CODE__UNAVAILABLE,
                    "That cannot be done just now. Try again in a moment%s.",
                    is_building ? ", if 'rooms' does not show it by then" : "");
        return false;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_PETITION;
    envelope.petition = petition;
    step_send(deed->step, to, &envelope);
    deed->ending = ENDING_HANDED_ON;
    return true;
}

void petition_reply(const Warren__Petition *petition, Warren__Reply *reply, step_t *step)
{
    reply->id = petition->request;
    step_reply(step, petition->gateway, petition->session, reply);
}

void petition_answer(const Warren__Petition *petition, Warren__Code code, const char *message,
                     step_t *step)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.code = code;
    reply.message = (char *)message;
    petition_reply(petition, &reply, step);
}

void petition_announce(const Warren__Petition *petition, const Warren__Estate *estate, step_t *step)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    const char *title =
        arena_printf(step->scratch, "You have a new room. To go there: visit %s", estate->id);
    catalogue_add(catalogue_in_reply(&reply, title, 1, step), estate->id, estate->name, step);
    petition_reply(petition, &reply, step);
}
