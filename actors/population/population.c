#include "actors/population/population.h"

#include "actors/population/cleanup.h"
#include "actors/population/expiry.h"
#include "actors/population/loot_groups.h"
#include "actors/population/spawns.h"

static void on_reset(room_t *room, step_t *step)
{
    expiry_sweep(room, step);
    spawns_rewind(room);
    loot_groups_rewind(room);
}

static void refresh(room_t *room, step_t *step)
{
    expiry_sweep(room, step);
    if (room->def != NULL) {
        loot_groups_refresh(room, step);
        spawns_refresh(room, step);
    }
}

static void wake(room_t *room, step_t *step)
{
    expiry_sweep(room, step);
    cleanup_if_due(room, step);
}

static int64_t deadline_ms(const room_t *room)
{
    return room->first_expiry_at_ms;
}

static bool open_letter(room_t *room, const char *from G_GNUC_UNUSED, const Warren__Letter *letter,
                        step_t *step G_GNUC_UNUSED)
{
    if (letter->body_case != WARREN__LETTER__BODY_VACANCY) {
        return false;
    }
    spawns_vacate(room, letter->vacancy);
    return true;
}

const family_t population_family = {
    .outlives_template = true,
    .on_reset = on_reset,
    .refresh = refresh,
    .wake = wake,
    .deadline_ms = deadline_ms,
    .alarm_ms = cleanup_alarm_ms,
    .open_letter = open_letter,
};
