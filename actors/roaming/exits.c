#include "actors/roaming/exits.h"

#include "actors/room/chance.h"
#include "actors/room/family.h"

const Warren__ExitDef *exits_pick(const room_t *room, const entity_t *creature, room_test_t suits,
                                  const void *context, step_t *step)
{
    const Warren__ExitDef **open = step_list(step, room->def->n_exits);
    size_t count = 0;
    for (size_t i = 0; i < room->def->n_exits; i++) {
        const Warren__ExitDef *exit = room->def->exits[i];
        const Warren__RoomDef *next = exit->to != NULL ? world_room(room->world, exit->to) : NULL;
        if (next != NULL && next != room->def && suits(next, context) &&
            families_bar_exit(room, creature, exit, step) == NULL) {
            open[count++] = exit;
        }
    }
    chance_t chance = chance_for(creature_state(creature)->seed, "exit", (uint64_t)step->now_ms);
    return count > 0 ? open[chance_below(&chance, count)] : NULL;
}
