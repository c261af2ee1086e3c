#include "actors/room/dormitory.h"

#include "actors/room/travel.h"
#include "messages/address.h"

#include <string.h>

enum {
    SWEEP_ON_MS = 20,     /* While some are leaving, and more must. */
    SWEEP_AGAIN_MS = 250, /* While enough are leaving, or none can. */
    JOURNEYS_MAX = 128,   /* Under way at once. */
};

bool dormitory_is_needed(const room_t *room)
{
    return room->asleep_entities > room_rules(room)->rooms->sleepers_kept && room->def != NULL;
}

void dormitory_note_berth(room_t *room, entity_t *player)
{
    Warren__EntityState *state = entity_edit(room, player);
    Warren__Berth berth = WARREN__BERTH__INIT;
    berth.room = room->id;
    berth.spot = state->spot;
    record_free(state->player->berth);
    state->player->berth = record_copy(&berth.base);
}

void dormitory_on_arrival(room_t *room, entity_t *player)
{
    if (player_state(player)->berth == NULL || dormitory_id_is_valid(room->id)) {
        return;
    }
    Warren__Berth *berth = g_steal_pointer(&player_edit(room, player)->berth);
    const Warren__Spot *spot = berth->spot;
    if (strcmp(berth->room, room->id) == 0 && spot != NULL && room->ground != NULL) {
        room_set_spot(room, player, spot);
    }
    record_free(berth);
}

char *dormitory_home_of(const room_t *room, const entity_t *entity)
{
    const entity_t *bearer = entity_outermost(entity);
    const Warren__Berth *berth = entity_is_player(bearer) ? player_state(bearer)->berth : NULL;
    return berth != NULL ? berth->room : room->id;
}

/* It may be logging in. One whose arrival lies ahead came by another clock, and is not waited for.
 */
static bool is_newcomer(const room_t *room, const entity_t *sleeper, int64_t now_ms)
{
    int64_t came_at_ms = sleeper->record->state->moved_at_ms;
    int64_t grace_ms = room_rules(room)->rooms->sleepers_grace_millis;
    return came_at_ms <= now_ms && now_ms < step_time_after(came_at_ms, grace_ms);
}

static bool has_excess(const room_t *room)
{
    uint32_t staying = room->asleep_entities - travel_count_bound_for_dormitories(room);
    return staying > room_rules(room)->rooms->sleepers_kept;
}

/* Each that is tried goes to the back, so that one who cannot leave holds up nobody. */
static void sweep(room_t *room, step_t *step)
{
    guint turns = MIN(room->asleep.length, JOURNEYS_MAX);
    for (; turns > 0 && room->journeys.length < JOURNEYS_MAX && has_excess(room); turns--) {
        entity_t *sleeper = room->asleep.head->data;
        if (is_newcomer(room, sleeper, step->now_ms)) {
            return;
        }
        g_queue_push_tail_link(&room->asleep, g_queue_pop_head_link(&room->asleep));
        if (!travel_is_waiting(room, sleeper)) {
            char *dormitory = step_keep(step, dormitory_id_of(sleeper->record->id));
            travel_teleport(room, sleeper, dormitory, NULL, step);
        }
    }
}

static void wake(room_t *room, step_t *step)
{
    if (!dormitory_is_needed(room)) {
        room->sweep_at_ms = 0;
    } else if (room->sweep_at_ms == 0) {
        room->sweep_at_ms = step->now_ms + room_rules(room)->rooms->sleepers_grace_millis;
    } else if (step->now_ms >= room->sweep_at_ms) {
        sweep(room, step);
        bool has_more = room->journeys.length > 0 && has_excess(room);
        room->sweep_at_ms = step->now_ms + (has_more ? SWEEP_ON_MS : SWEEP_AGAIN_MS);
    }
}

static int64_t deadline_ms(const room_t *room)
{
    return dormitory_is_needed(room) || room->sweep_at_ms != 0 ? room->sweep_at_ms : STEP_NEVER;
}

static void on_arriving(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                        step_t *step G_GNUC_UNUSED)
{
    travel_cancel_to_dormitory(room, being);
}

const family_t dormitory_family = {
    .on_arriving = on_arriving,
    .wake = wake,
    .deadline_ms = deadline_ms,
};
