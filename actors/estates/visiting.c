#include "actors/estates/visiting.h"

#include "actors/estates/estate_verbs.h"
#include "actors/estates/petition.h"
#include "actors/room/direction.h"
#include "actors/room/errand.h"
#include "actors/room/presence.h"
#include "actors/room/travel.h"
#include "messages/address.h"

static bool is_lobby(const room_t *room)
{
    const Warren__WorldFile *content = world_content(room->world);
    for (size_t i = 0; i < content->n_room_templates; i++) {
        if (direction_exit_to(content->room_templates[i], room->id) != NULL) {
            return true;
        }
    }
    return room_is_start(room);
}

static bool is_way_in(const room_t *room)
{
    Warren__EstateRules__VisitFrom from = room_rules(room)->estates->visit_from;
    return room->own_def != NULL || from == WARREN__ESTATE_RULES__VISIT_FROM__ANYWHERE ||
           (from == WARREN__ESTATE_RULES__VISIT_FROM__SAFE_ROOMS &&
            room_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE)) ||
           is_lobby(room);
}

/* Every template has an exit that leads somewhere. */
static const char *name_a_lobby(const world_t *world)
{
    Warren__ExitDef *const *exit = world_content(world)->room_templates[0]->exits;
    while ((*exit)->to == NULL) {
        exit++;
    }
    return world_room(world, (*exit)->to)->name;
}

/* Whether the room has exits, and the player can take none of them. */
static bool is_shut_in(const room_t *room, const entity_t *player, step_t *step)
{
    bool has_exits = false;
    for (size_t i = 0; i < room->def->n_exits; i++) {
        const Warren__ExitDef *exit = room->def->exits[i];
        if (exit->to != NULL && families_bar_exit(room, player, exit, step) == NULL) {
            return false;
        }
        has_exits = has_exits || exit->to != NULL;
    }
    return has_exits;
}

/* Why the player cannot set out for a player's room, or NULL. */
static const char *bar_visit(const room_t *room, const entity_t *player, step_t *step)
{
    if (world_content(room->world)->n_room_templates == 0) {
        return "Players have no rooms of their own in this world.";
    }
    const char *reason = travel_bars_pad(room, player, step);
    if (reason != NULL) {
        return reason;
    }
    if (!is_way_in(room)) {
        return arena_printf(step->scratch, "No way leads to players' rooms from here. Try from: %s",
                            name_a_lobby(room->world));
    }
    return is_shut_in(room, player, step) ? "Every way out of here is shut." : NULL;
}

/* With a NULL `text`, the player's first room. */
static void ask_the_way(deed_t *deed, char *text)
{
    if (!deed_check(deed, bar_visit(deed->room, deed->player, deed->step))) {
        return;
    }
    Warren__Petition petition = petition_of(deed, WARREN__PETITION__KIND__FIND);
    petition.text = text;
    if (petition_send(deed, ADDRESS_WORLD, &petition)) {
        deed->ending = ENDING_JOURNEY;
    }
}

void verb_visit(deed_t *deed)
{
    ask_the_way(deed, deed->action.text);
}

void verb_home(deed_t *deed)
{
    const char *text = deed->action.text;
    guint64 number = 0;
    if (text == NULL) {
        ask_the_way(deed, NULL);
    } else if (g_ascii_string_to_unsigned(text, 10, 1, UINT32_MAX, &number, NULL)) {
        char *id = estate_id_of(deed->player->record->id, (uint32_t)number);
        ask_the_way(deed, step_keep(deed->step, id));
    } else {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: home [NUMBER]");
    }
}

void visiting_on_referral(room_t *room, const Warren__Referral *referral, step_t *step)
{
    const Warren__Petition *petition = referral->petition;
    entity_t *player = room_player(room, step_keep(step, player_id_of(petition->player)));
    if (room->def == NULL || !presence_is(player, petition->gateway, petition->session) ||
        petition->request <= player_state(player)->last_request ||
        travel_is_waiting(room, player)) {
        return;
    }
    Warren__Errand errand = WARREN__ERRAND__INIT;
    RECORD_SET(&errand, request, petition->request);
    outcome_t refusal = {WARREN__CODE__NOT_ALLOWED, .reason = bar_visit(room, player, step)};
    if (referral->room == NULL) {
        refusal = (outcome_t){WARREN__CODE__NOT_FOUND, .reason = referral->reason};
    } else if (refusal.reason == NULL) {
        travel_teleport(room, player, referral->room, &errand, step);
        return;
    }
    errand_conclude(room, player, &errand, refusal, step);
}
