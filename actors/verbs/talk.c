/* Speech. None of it is stored. */
#include "actors/room/audience.h"
#include "actors/room/draft.h"
#include "actors/scripts/scripts.h"
#include "actors/verbs/verb.h"
#include "messages/address.h"

#include <inttypes.h>

static Warren__Speech speech_of(const deed_t *deed)
{
    Warren__Speech speech = WARREN__SPEECH__INIT;
    speech.player = deed->player->record->id;
    speech.name = deed->player->record->name;
    speech.text = deed->action.text;
    return speech;
}

static void say_aloud(const deed_t *deed)
{
    Warren__Speech speech = speech_of(deed);
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_SAID;
    event.said = &speech;
    audience_broadcast(deed->room, &event, deed->step);
}

/* Scripts answer after the line, and yet can take it back. */
void verb_say(deed_t *deed)
{
    if (!scripts_may_be_in(deed->room)) {
        say_aloud(deed);
        return;
    }
    draft_t draft;
    draft_begin(&draft, deed->room, deed->step);
    say_aloud(deed);
    if (scripts_allow_say(deed)) {
        draft_keep(&draft);
    } else {
        draft_drop(&draft);
    }
}

void verb_emote(deed_t *deed)
{
    Warren__Speech speech = speech_of(deed);
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_EMOTED;
    event.emoted = &speech;
    audience_broadcast(deed->room, &event, deed->step);
}

void verb_tell(deed_t *deed)
{
    char *listener = deed->action.target;
    const char *account = step_keep(deed->step, address_of_account(listener));
    if (!step_can_reach(deed->step, account)) {
        deed_refuse(deed, WARREN__CODE__UNAVAILABLE, "That player cannot be reached just now.");
        return;
    }
    Warren__Link speaker = player_link(deed->player);
    Warren__Speech speech = speech_of(deed);
    Warren__Tell tell = WARREN__TELL__INIT;
    tell.speaker = &speaker;
    tell.request = deed->reply.id;
    tell.speech = &speech;
    tell.listener = listener;
    tell.key =
        address_hash(arena_printf(deed->step->scratch, "%s %" PRIu64 " %" PRIu64, speech.player,
                                  player_state(deed->player)->series, tell.request));
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_TELL;
    envelope.tell = &tell;
    step_send(deed->step, account, &envelope);
    deed->ending = ENDING_HANDED_ON;
}

void verb_who(deed_t *deed)
{
    Warren__WhoQuery query = WARREN__WHO_QUERY__INIT;
    query.session = deed->player->presence.session;
    query.request = deed->reply.id;
    query.prefix = deed->action.target != NULL ? deed->action.target : "";
    query.gather = true;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_WHO_QUERY;
    envelope.who_query = &query;
    step_send(deed->step, deed->player->presence.gateway, &envelope);
    deed->ending = ENDING_HANDED_ON;
}
