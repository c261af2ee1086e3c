#include "actors/roaming/trail.h"

#include "actors/room/direction.h"

#include <string.h>

enum {
    TRAIL_LASTS_MS = 600000
};

static size_t find_trail(const room_t *room, const char *player_id)
{
    const Warren__RoomState *state = room->state;
    size_t index = 0;
    while (index < state->n_trails && strcmp(state->trails[index]->player, player_id) != 0) {
        index++;
    }
    return index;
}

static void remove_trail(room_t *room, size_t index)
{
    Warren__RoomState *state = room_edit(room);
    RECORD_REMOVE(state, trails, index);
}

void trail_erase(room_t *room, const char *player_id)
{
    size_t index = find_trail(room, player_id);
    if (index < room->state->n_trails) {
        remove_trail(room, index);
    }
}

void trail_leave(room_t *room, const entity_t *player, const Warren__ExitDef *exit,
                 const step_t *step)
{
    trail_erase(room, player->record->id);
    if (room->state->n_trails >= TRAILS_MAX) {
        remove_trail(room, 0);
    }
    int64_t latest_ms = step->now_ms + room_rules(room)->pursuit->delay_millis + TRAIL_LASTS_MS;
    Warren__Trail trail = WARREN__TRAIL__INIT;
    trail.player = player->record->id;
    trail.direction = exit->direction;
    trail.fades_at_ms = MIN(player_state(player)->hunted_until_ms, latest_ms);
    Warren__RoomState *state = room_edit(room);
    RECORD_APPEND(state, trails, &trail);
}

const Warren__ExitDef *trail_exit(const room_t *room, const char *player_id, int64_t now_ms)
{
    size_t index = find_trail(room, player_id);
    if (index == room->state->n_trails || now_ms >= room->state->trails[index]->fades_at_ms) {
        return NULL;
    }
    const Warren__ExitDef *exit =
        direction_exit_at(room->def, room->state->trails[index]->direction);
    return exit != NULL && exit->to != NULL ? exit : NULL;
}

void trail_fade(room_t *room, int64_t now_ms)
{
    for (size_t i = room->state->n_trails; i-- > 0;) {
        if (now_ms >= room->state->trails[i]->fades_at_ms) {
            remove_trail(room, i);
        }
    }
}
