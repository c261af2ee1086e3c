#include "actors/room/commands.h"

#include "actors/room/audience.h"
#include "actors/room/presence.h"
#include "actors/room/travel.h"
#include "actors/room/window.h"
#include "actors/scripts/scripts.h"
#include "actors/verbs/parse.h"

static const char BUSY_TEXT[] = "The room is too busy just now, so nothing was done.";

static void send_reply(deed_t *deed)
{
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.quit = deed->ending == ENDING_QUIT;
    delivery.has_quit = delivery.quit;
    delivery.reply = delivery.quit ? NULL : &deed->reply;
    audience_deliver(deed->player, &delivery, deed->step);
}

/* Only the code of the very last request is remembered. */
static void recall_outcome(deed_t *deed)
{
    const Warren__PlayerState *state = player_state(deed->player);
    Warren__Code code =
        deed->reply.id == state->last_request ? state->last_code : WARREN__CODE__ALREADY_HANDLED;
    if (code == WARREN__CODE__ALREADY_HANDLED) {
        deed_refuse(deed, code, "That was already handled.");
    } else if (code != WARREN__CODE__OK) {
        deed_refuse(deed, code, "That did not work.");
    }
}

static void remember_outcome(deed_t *deed)
{
    if (deed->step->is_durable) {
        entity_edit(deed->room, deed->player);
    }
    bool is_handed_on = deed->ending == ENDING_HANDED_ON;
    player_note_request(deed->player, deed->reply.id,
                        is_handed_on ? WARREN__CODE__ALREADY_HANDLED : deed->reply.code);
}

static void run_deed(deed_t *deed, const Warren__Request *request)
{
    const verb_t *verb = parse_request(deed, request);
    const Warren__PlayerState *state = player_state(deed->player);
    bool is_repeat = request->id <= state->last_request;
    /* What was handed on may have been lost on its way. */
    bool was_handed_on = verb != NULL && verb->is_handed_on && request->id == state->last_request &&
                         state->last_code == WARREN__CODE__ALREADY_HANDLED;
    /* A script's verb may have gone with the thing that had it. */
    bool was_verb = deed->reply.code == WARREN__CODE__UNKNOWN_VERB &&
                    request->id == state->last_request && state->last_code == WARREN__CODE__OK;
    if (was_verb) {
        deed->reply.code = WARREN__CODE__OK;
        deed->reply.message = NULL;
    } else if (verb != NULL && is_repeat && !verb->is_harmless_twice && !was_handed_on) {
        recall_outcome(deed);
    } else if (verb != NULL && deed->mute != NULL && verb->shows_text &&
               deed->action.text != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", deed->mute);
    } else if (verb != NULL) {
        verb->run(deed);
        scripts_settle(deed->room, deed->step);
    }
    if (!is_repeat && deed->ending != ENDING_JOURNEY) {
        remember_outcome(deed);
    }
    if (deed->ending == ENDING_REPLY || deed->ending == ENDING_QUIT) {
        send_reply(deed);
    }
    if (deed->ending == ENDING_QUIT) {
        presence_disconnect(deed->room, deed->player, deed->step);
    }
    if (verb != NULL && verb->stir != STIR_NONE && !is_repeat &&
        deed->reply.code == WARREN__CODE__OK) {
        families_on_stir(deed->room, deed->player, verb->stir, deed->step);
    }
}

void commands_run(room_t *room, const char *gateway, const Warren__Command *command, step_t *step)
{
    entity_t *player = room_player(room, command->player);
    if (!presence_is(player, gateway, command->session)) {
        presence_disown(player, gateway, command->session, command->login, step);
        return;
    }
    if (travel_is_waiting(room, player)) {
        return; /* The gateway repeats it once the journey has ended. */
    }
    deed_t deed = {.room = room,
                   .player = player,
                   .step = step,
                   .action = WARREN__ACTION__INIT,
                   .reply = WARREN__REPLY__INIT,
                   .mute = command->mute};
    deed.reply.id = command->request->id;
    window_note_activity(room, step);
    run_deed(&deed, command->request);
}

void commands_refuse(room_t *room, const char *gateway, const Warren__Command *command,
                     step_t *step)
{
    entity_t *player = room_player(room, command->player);
    if (!presence_is(player, gateway, command->session) || travel_is_waiting(room, player)) {
        return;
    }
    uint64_t request = command->request->id;
    if (request > player_state(player)->last_request) {
        player_note_request(player, request, WARREN__CODE__BUSY);
        Warren__Link link = player_link(player);
        step_answer(step, &link, request, WARREN__CODE__BUSY, BUSY_TEXT);
    }
}
