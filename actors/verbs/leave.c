/* Leaving the room, by an exit or by quitting. */
#include "actors/room/direction.h"
#include "actors/room/travel.h"
#include "actors/verbs/verb.h"

void verb_go(deed_t *deed)
{
    const Warren__ExitDef *exit = direction_exit(deed->room->def, deed->action.target);
    if (exit == NULL || exit->to == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You cannot go that way.");
        return;
    }
    Warren__Errand errand = WARREN__ERRAND__INIT;
    errand.has_request = true;
    errand.request = deed->reply.id;
    deed->ending = ENDING_JOURNEY;
    travel_walk(deed->room, deed->player, exit, &errand, deed->step);
}

void verb_quit(deed_t *deed)
{
    deed->ending = ENDING_QUIT;
}
