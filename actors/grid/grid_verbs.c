#include "actors/grid/grid_verbs.h"

#include "actors/grid/walk.h"

void verb_walk(deed_t *deed)
{
    const Warren__Action *action = &deed->action;
    tile_t tile = {action->x, action->y};
    if (deed->room->ground == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Everything here is within reach already.");
    } else if (!action->has_x || !action->has_y) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: walk X Y");
    } else if (floor_height(deed->room->ground, tile.x, tile.y) == FLOOR_NO_TILE) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no floor there.");
    } else {
        goal_t goal = {area_of_tile(tile), REACH_ON};
        const char *reason = walk_start(deed->room, deed->player, goal, NULL, deed->step);
        if (reason != NULL) {
            deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", reason);
        }
    }
}
